package read

import (
	"slices"
	"strings"
	"testing"
)

// TestLabels puts each line between two paragraphs of a story. An empty label
// marks story text that only looks like clutter.
func TestLabels(t *testing.T) {
	for _, tc := range []struct{ name, code, line, label string }{
		{"subhead", "en", "Counting the cost", "heading"},
		{"subhead in capitals", "en", "WHO PAYS?", "heading"},
		{"caption with a kicker", "en", "All at sea: Skipper Tom Vane inspects his boat", "caption"},
		{"punctuated caption with a kicker", "en", "All at sea: Tom Vane (right) inspects his boat.", "caption"},
		{"caption with a credit", "en", "Waves break over the pier on Sunday. (Ana Roy/Tarn Post)", "caption"},
		{"caption with a bare credit", "en", "Waves break over the pier on Sunday. Photograph: Ana Roy", "caption"},
		{"caption with a name", "en", "Waves break over the north pier on Sunday. (Ana Roy)", "caption"},
		{"credit alone", "en", "Ana Roy/Getty Images", "caption"},
		{"archive caption", "en", "FILE - Boats lie at the pier in 2029.", "caption"},
		{"byline", "en", "By Ana Roy, Harbour Correspondent", "byline"},
		{"sign-off", "en", "(Reporting by Ana Roy; Editing by Tom Vane)", "byline"},
		{"contributors", "en", "Tom Vane in Oslo contributed to this report.", "byline"},
		{"timestamp", "en", "Updated 14:05, 3 May 2031", "timestamp"},
		{"bare date", "en", "May 3, 2031 2:05 PM", "timestamp"},
		{"Japanese date", "en", "2031年5月3日", "timestamp"},
		{"soft hyphen alone", "en", "\u00ad", "no_words"},
		{"reading time", "en", "6 min read", "timestamp"},
		{"advert", "en", "ADVERTISEMENT", "advert"},
		{"advert with a pointer", "en", "Story continues below advertisement", "advert"},
		{"newsletter", "en", "Enjoying this? Sign up for the Tarn Post newsletter. It's free.", "promo"},
		{"newsletter named late", "en", "For harbour news every morning, subscribe to our daily briefing.", "promo"},
		{"paywall", "en", "You have 2 free articles left this month. Subscribe now for unlimited access.", "promo"},
		{"app", "en", "Download the Tarn Post app for breaking news alerts.", "promo"},
		{"social", "en", "Follow Ana Roy on Twitter.", "promo"},
		{"membership", "en", "Become a member today and keep local reporting alive.", "promo"},
		{"cookies", "en", "This website stores cookies to improve your experience. You can opt out at any time.", "cookie_notice"},
		{"order from the publisher", "en", "Love local news? Support us from one pound a month.", "promo"},
		{"link with a long name", "en", "More from the Tarn Post: Ferry fares rise again.", "related"},
		{"punctuated timestamp", "en", "Last updated 2 hours ago.", "timestamp"},
		{"credit as a sentence", "en", "The pier, seen from the quay. Picture by Ana Roy.", "caption"},
		{"title run into its pitch", "en", "Morning Briefing Get top stories and alerts.", "promo"},
		{"button run into a teaser", "en", "CLOSE Waves tore the railings from the pier.", "navigation"},
		{"share bar", "en", "Share Facebook Twitter Email Copy link", "share_bar"},
		{"related line", "en", "ALSO READ: Who pays for the pier? The board is split.", "related"},
		{"related line in brackets", "en", "[Why the pier keeps falling down]", "related"},
		{"links run together", "en", "Pier shut for six weeksStorm Edda LIVE: as it happenedBoard chief Roy resigns", "related"},
		{"teaser", "en", "Ten Piers You Must See Before They Fal...", "related"},
		{"tags", "en", "Topics: Harbours, Storms, Tarn Bay", "tags"},
		{"hashtags", "en", "#pier #storm #tarnbay", "tags"},
		{"copyright", "en", "© 2031 Tarn Post. Do not copy.", "footer"},
		{"editor's note", "en", "Editor's note: The cost was misstated earlier.", "note"},
		{"embedded post", "en", "The pier is gone! — Tom Vane (@tomvane) May 3, 2031", "embed"},
		{"note about the article", "en", "This article was changed to give the right cost.", "note"},
		{"advisory", "en", "Stories are for release at noon unless otherwise embargoed.", "note"},
		{"slug", "en", "BC-TARN-PIER-2NDLD: Adds the cost of repairs.", "note"},
		{"writer and paper", "en", "(Roy, Tarn Post).", "byline"},
		{"scene in the present", "en", "Ana Roy speaks at the pier on May 3.", "caption"},
		{"credit inside a sentence", "en", "The pier at dusk Image: Tom Vane.", "caption"},
		{"box with a slogan", "en", "Sign up for our newsletter. All the harbour news, sent out daily.", "promo"},
		{"rule", "en", "* * *", "no_words"},

		{"Spanish link", "es", "Lee también: El puerto cierra por el temporal.", "related"},
		{"Spanish promo", "es", "Suscríbete a nuestro boletín para recibir las noticias del puerto.", "promo"},
		{"Spanish byline", "es", "Por Ana Vidal", "byline"},
		{"French link", "fr", "À lire aussi : Le port ferme après la tempête.", "related"},
		{"French paywall", "fr", "Cet article est réservé aux abonnés.", "promo"},
		{"French cookies", "fr", "Nous utilisons des cookies pour mesurer l’audience.", "cookie_notice"},
		{"Russian promo", "ru", "Подписывайтесь на наш канал в Telegram.", "promo"},
		{"Russian caption", "ru", "Волны у причала в воскресенье. Фото: Анна Белова", "caption"},
		{"Swedish link", "sv", "LÄS MER: Hamnen stänger efter stormen.", "related"},
		{"Swedish promo", "sv", "Prenumerera på vårt nyhetsbrev om hamnen.", "promo"},
		{"Norwegian link", "no", "Les også: Kaia stenger etter stormen.", "related"},
		{"Norwegian cookies", "no", "Vi bruker informasjonskapsler for å gi deg en bedre opplevelse.", "cookie_notice"},
		{"Hungarian promo", "hu", "Iratkozzon fel hírlevelünkre!", "promo"},
		{"Hungarian advert", "hu", "Hirdetés", "advert"},
		{"German promo", "de", "Abonnieren Sie unsere App für Nachrichten aus dem Hafen.", "promo"},
		{"German link", "de", "Lesen Sie auch: Der Hafen bleibt nach dem Sturm gesperrt.", "related"},
		{"Portuguese promo", "pt", "Assine o nosso boletim e receba as notícias do porto.", "promo"},
		{"Portuguese advert", "pt", "Continua após a publicidade", "advert"},
		{"Italian footer", "it", "Riproduzione riservata.", "footer"},
		{"Italian promo", "it", "Iscriviti al nostro canale per le notizie dal porto.", "promo"},
		{"Dutch link", "nl", "Lees ook: De haven blijft dicht na de storm.", "related"},
		{"Dutch cookies", "nl", "Wij gebruiken cookies om het bezoek te meten.", "cookie_notice"},

		{"seen as", "en", "The barge is seen as a stopgap.", ""},
		{"scene in a report", "en", "When Roy speaks at the pier, skippers will protest.", ""},
		{"picture as a noun", "en", "One thing spoils the Picture: Nobody has paid.", ""},
		{"by a day", "en", "By Tuesday Roy had found a crane.", ""},
		{"published in a year", "en", "Published in 1990, the survey found rot in nine piles.", ""},
		{"by a name", "en", "By Ana Roy's count, nine boats sank.", ""},
		{"advertising as a subject", "en", "Advertising on the pier pays for its upkeep.", ""},
		{"share as a noun", "en", "Share prices of Twitter and Facebook fell on the news.", ""},
		{"download as a noun", "en", "Download figures for the app doubled during the storm.", ""},
		{"support as a noun", "en", "Support for the board grew on Facebook overnight.", ""},
		{"story about newsletters", "en", "Skippers who subscribe to the board's newsletter were warned first.", ""},
		{"interview about subscriptions", "en", "We plan to create a berth subscription. Our skippers would pay once a year for the use of any quay that the board owns.", ""},
		{"story about cookies", "en", "The board was fined for setting cookies without consent.", ""},
		{"story about an agency", "en", "Getty Images sued the board over a poster.", ""},
		{"quoted promo", "en", `"Sign up for our newsletter and you will be warned," Roy said.`, ""},
		{"reported promo", "en", "Sign up for our alerts, the board told skippers.", ""},
		{"colon in a sentence", "en", "One thing is clear: The pier must be rebuilt.", ""},
		{"sources as a subject", "en", "Sources close to the board expect delays.", ""},
		{"acronym in brackets", "en", "The work falls to the Tarn Bay Harbour Trust (TBHT).", ""},
		{"page in a sentence", "en", "The warning was on page 4 of the survey.", ""},
		{"speech without its stop", "en", "Roy said the board had known about the rot for at least a year", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := lines(lead, "", tc.line, "", middle)
			spans := mustRead(t, Input{Text: text, Language: tc.code}).Spans
			for i, s := range spans {
				want := tc.label
				if i == 0 || i == len(spans)-1 {
					want = ""
				}
				if s.Label.String() != want {
					t.Errorf("%q is %q, want %q", text[s.Start:s.End], s.Label, want)
				}
			}
		})
	}
}

func TestDatelines(t *testing.T) {
	for _, tc := range []struct{ name, code, dateline string }{
		{"agency and dash", "en", "TARN BAY, May 3 (Wire) - "},
		{"state and two hyphens", "en", "SALEM, Ore. (Wire) -- "},
		{"underscore", "en", "TARN BAY _ "},
		{"closed dash", "en", "TARN BAY—"},
		{"agency alone", "en", "(Wire) "},
		{"agency with no space", "en", "Tarn Bay, Norway (Wire)"},
		{"colon", "en", "TARN BAY: "},
		{"hyphenated place", "en", "STOKE-ON-TARN (Wire) — "},
		{"region in brackets", "en", "TARN (North Isles), May 3 (Wire) -- "},
		{"site for an agency", "en", "TARN BAY (TarnPost.com) — "},
		{"two places and a comma", "en", "BERGEN/LERWICK, "},
		{"one place and a comma", "en", "TARN BAY, "},
		{"place in small letters", "en", "Tarn Bay – "},
		{"Spanish", "es", "Vigo, 3 may (Agencia).- "},
		{"Russian", "ru", "СОЧИ, 3 мая — РИА Новости. "},
		{"Russian with slashes", "ru", "СОЧИ, 3 мая. /ТАСС/. "},
		{"Hungarian", "hu", "Budapest, 2031. május 3., szombat (Iroda) - "},
	} {
		t.Run(tc.name, func(t *testing.T) {
			wantSpans(t, Input{Text: tc.dateline + lead, Language: tc.code}, "[dateline] "+Display(tc.dateline), lead)
		})
	}
	for name, sentence := range map[string]string{
		"acronym before a dash": "NATO - the western alliance - sent divers to the pier.",
		"name with its acronym": "Harbour Trust (HT) Chairman Tom Vane resigned on Monday.",
		"list of acronyms":      "UNESCO, Norway and the harbour board will share the cost.",
		"acronyms with a slash": "HIV/AIDS, Ebola and measles are screened for at the pier.",
		"dates of a life":       "Ana Roy (May 3, 1931 – June 9, 2011) was the pier's engineer.",
		"name before a dash":    "Ana Roy — Tarn Bay's mayor — shut the pier.",
	} {
		t.Run(name, func(t *testing.T) { wantSpans(t, Input{Text: sentence}, sentence) })
	}
}

func TestJobTitles(t *testing.T) {
	t.Run("below a byline", func(t *testing.T) {
		wantSpans(t, Input{Text: lines("By Ana Roy", "Harbour Editor", lead)}, "[byline] By Ana Roy", "[byline] Harbour Editor", lead)
	})
	t.Run("with an agency", func(t *testing.T) {
		wantSpans(t, Input{Text: lines("Reuters Shipping Correspondent", lead)}, "[byline] Reuters Shipping Correspondent", lead)
	})
	t.Run("headline", func(t *testing.T) {
		wantSpans(t, Input{Text: lines("Storm Strands Travel Writer", lead)}, "[heading] Storm Strands Travel Writer", lead)
	})
}

func TestDatelineBelowASentence(t *testing.T) {
	wantSpans(t, Input{Text: lines(middle, "SALEM, Ore. — "+lead)}, middle, "[dateline] SALEM, Ore. —", lead)
}

// TestLinesWithoutStops puts lines into a story whose format marks headings.
func TestLinesWithoutStops(t *testing.T) {
	const subhead, question = "What to bring", "Q: When will the pier open?"
	const clause = "The board has asked for a second opinion on the railings"
	for _, tc := range []struct {
		name        string
		lines, want []string
	}{
		{"unmarked subhead", []string{"Counting the cost"}, []string{"[heading] Counting the cost"}},
		{"two unmarked subheads", []string{"Part two", "Counting the cost"}, []string{"[heading] Part two", "[heading] Counting the cost"}},
		{"list without bullets", []string{"Warm boots", "Spare rope", "Dry matches"}, []string{"Warm boots", "Spare rope", "Dry matches"}},
		{"line below a subhead", []string{subhead, "Warm boots"}, []string{"[heading] " + subhead, "Warm boots"}},
		{"sentence that lost its stop", []string{clause}, []string{clause}},
		{"interview", []string{question, "A: Some time in June"}, []string{question, "A: Some time in June"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := strings.Join(slices.Concat([]string{lead}, tc.lines, []string{middle, ending}), "\n\n")
			wantSpans(t, Input{Text: text, Headings: []string{subhead, question}}, slices.Concat([]string{lead}, tc.want, []string{middle, ending})...)
		})
	}
}

func TestWrappedCaptionThatFillsItsLine(t *testing.T) {
	const (
		caption = "All at sea: Skipper Tom Vane (left) looks\nover the wreck of his new fishing vessel"
		next    = "Tarn Bay will stay shut to larger boats\nuntil the divers finish their survey of\nthe pier."
		opening = "The harbour board closed the north pier\non Monday after a storm tore away all of\nits railings."
		report  = "Tom Vane: The board told us on Monday and\nsaid once more on Tuesday that the ferry\nMary Rose will stay in port."
	)
	t.Run("before a name and its verb", func(t *testing.T) {
		wantSpans(t, Input{Text: lines(opening, caption, next)}, Display(opening), "[caption] "+Display(caption), Display(next))
	})
	t.Run("reported speech goes on", func(t *testing.T) {
		wantSpans(t, Input{Text: lines(opening, report)}, Display(opening), Display(report))
	})
}

func TestPlaceDecides(t *testing.T) {
	const whole = "The ferry will run again by the end of May"
	for _, tc := range []struct {
		name        string
		lines, want []string
	}{
		{"headline with a question mark", []string{"Who will pay for the pier?", lead, middle}, []string{"[heading] Who will pay for the pier?", lead, middle}},
		{"last sentence cut off", []string{lead, "The ferry will be replaced by a"}, []string{lead, "[cut_off] The ferry will be replaced by a"}},
		{"last sentence trailing off", []string{lead, middle + " The ferry will be..."}, []string{lead, middle, "[cut_off] The ferry will be..."}},
		{"last word cut off", []string{lead, "The board has asked the county to pay for new raili"}, []string{lead, "[cut_off] The board has asked the county to pay for new raili"}},
		{"writer's biography", []string{lead, middle, "Ana Roy is a reporter in Oslo. She sails."}, []string{lead, middle, "[byline] Ana Roy is a reporter in Oslo.", "[byline] She sails."}},
		{"writer in the story", []string{lead, "Roy saw it fall.", "Ana Roy is a reporter in Oslo."}, []string{lead, "Roy saw it fall.", "Ana Roy is a reporter in Oslo."}},
		{
			"quoted mail", []string{"> The board closed the north pier on Monday after a", "> storm. Boats will unload at the south quay until", "> the work is done.", ">", "> Call me."},
			[]string{"[no_words] >", "The board closed the north pier on Monday after a > storm.", "Boats will unload at the south quay until > the work is done.", "[no_words] >", "[no_words] >", "Call me."},
		},
		{"last sentence without its stop", []string{lead, whole}, []string{lead, whole}},
		{
			"block of links", []string{lead, "Related stories", "• Pier shut again.", "Is the quay safe?", middle},
			[]string{lead, "[related] Related stories", "[no_words] •", "[related] Pier shut again.", "[related] Is the quay safe?", middle},
		},
		{
			"description above a credit", []string{lead, "", "Waves break over the pier on Sunday.", "Photo: Ana Roy", "", middle},
			[]string{lead, "[caption] Waves break over the pier on Sunday.", "[caption] Photo: Ana Roy", middle},
		},
		{"place below a sentence", []string{middle, "TARN BAY - " + lead}, []string{middle, "[dateline] TARN BAY -", lead}},
		{"slug and place", []string{"PIER-STORM _ OSLO _ " + lead}, []string{"[dateline] PIER-STORM _", "[dateline] OSLO _", lead}},
		{"glued byline", []string{"By Ana Roy May 3, 2031 in Local " + lead}, []string{"[byline] By Ana Roy May 3, 2031 in Local", lead}},
		{"glued buttons", []string{"Share Tweet Email " + lead}, []string{"[share_bar] Share Tweet Email", lead}},
		{"glued update", []string{middle, "Update, 4 p.m.: " + lead}, []string{middle, "[timestamp] Update, 4 p.m.:", lead}},
		{"glued bracket", []string{middle, "(EDS: New throughout) " + lead}, []string{middle, "[note] (EDS: New throughout)", lead}},
		{"sign-off", []string{lead, middle, "Roy reported from Oslo. Tom Vane also contributed."}, []string{lead, middle, "[byline] Roy reported from Oslo.", "[byline] Tom Vane also contributed."}},
		{"gift at the end", []string{lead, middle, "Tom Vane contributed two cranes."}, []string{lead, middle, "Tom Vane contributed two cranes."}},
		{
			"post above its signature", []string{lead, "The pier is gone and so is my boat.", "— Tom Vane (@tomvane) May 3, 2031", middle},
			[]string{lead, "[embed] The pier is gone and so is my boat.", "[embed] — Tom Vane (@tomvane) May 3, 2031", middle},
		},
		{"story above a credit", []string{middle, lead, "Photo: Ana Roy", ending}, []string{middle, lead, "[caption] Photo: Ana Roy", ending}},
	} {
		t.Run(tc.name, func(t *testing.T) { wantSpans(t, Input{Text: lines(tc.lines...)}, tc.want...) })
	}
}

func TestAcross(t *testing.T) {
	const pitch = "Your gifts keep the Tarn Post going."
	const other = "Divers inspected the piles on Tuesday morning."
	first, second := lines(lead, pitch, middle), lines(other, pitch, ending)
	for _, tc := range []struct {
		name  string
		texts []string
		want  bool
	}{
		{"pitch among different neighbours", []string{first, second}, true},
		{"the same with copies", []string{first, first, second, second}, true},
		{"copies alone", []string{first, first, first}, false},
		{"story sentence among different neighbours", []string{lines(lead, middle), lines(other, middle)}, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var inputs []Input
			var docs []Doc
			for _, text := range tc.texts {
				inputs, docs = append(inputs, Input{Text: text}), append(docs, mustRead(t, Input{Text: text}))
			}
			Across(inputs, docs)
			for i, doc := range docs {
				left := slices.IndexFunc(doc.Spans, func(s Span) bool { return s.Label != Story })
				if (left == 1) != tc.want || !tc.want && left >= 0 {
					t.Errorf("article %d: %q", i, shown(tc.texts[i], doc))
				}
			}
		})
	}
}

func TestPaywalls(t *testing.T) {
	for name, tc := range map[string]struct{ ending, want string }{
		"a pitch of no known words":      {"We rely on members. Plans start at $3 per week. Stop whenever you like.", "promo promo promo"},
		"a meter":                        {"You have 60% of this article left.", "promo"},
		"a teaser that just stops":       {"The survey, which was finished in May, had also found deep cracks in three piles\n\nSubscribe now for the rest.", "cut_off promo"},
		"a story about what members pay": {"The club has 400 members. A berth costs $30 per month.", " "},
	} {
		t.Run(name, func(t *testing.T) {
			var labels []string
			for _, s := range mustRead(t, Input{Text: lines(lead, "", middle, "", tc.ending), Language: "en"}).Spans[2:] {
				labels = append(labels, s.Label.String())
			}
			if got := strings.Join(labels, " "); got != tc.want {
				t.Errorf("labels %q, want %q", got, tc.want)
			}
		})
	}
}
