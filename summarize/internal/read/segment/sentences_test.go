package segment

import (
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

func split(code, text string) []string {
	var out []string
	for c := NewSplitter(text, lang.Get(code)).Sentences(text, Range{0, len(text)}); c.Next(); {
		out = append(out, text[c.Start:c.End])
	}
	return out
}

// In each text, ¦ marks the boundaries.
func TestSentences(t *testing.T) {
	for _, tc := range []struct{ name, code, text string }{
		{"a state or a title", "en", "She works for Del. Odile Tarn in Dover, Del.¦ The job pays well."},
		{"titles", "en", "Dr. Okoro met Gov. Lisle and Sgt. Amis.¦ They spoke for an hour."},
		{"initials", "en", "The medal went to J. A. Pryce.¦ Nobody objected."},
		{"initials with no-break spaces", "en", "It went to J.\u00a0A.\u00a0Pryce.¦\u00a0Nobody objected."},
		{"letter that ends a sentence", "en", "They chose plan B.¦ It was cheaper."},
		{"company suffix", "en", "Tarn Inc. Chairman Lee resigned from Tarn Inc.¦ The shares fell."},
		{"dotted acronym", "en", "A U.N. Security Council team reached the U.K.¦ She met it at 9 a.m. Friday."},
		{"number sign and the word no", "en", "Pier No. 4 is shut.¦ The board said no.¦ Boats left."},
		{"month before a day", "en", "It opens on Sept. 9 at noon.¦ Entry is free."},
		{"etc before a name", "en", "They sell rope, nets, paint etc.¦ Prices are low."},
		{"decimals", "en", "It rose 2.5 percent to $7.10.¦ 40 firms gained."},
		{"addresses", "en", "Write to Ana.Roy@example.org or see https://example.org/A.Html today.¦ Both work."},
		{"ellipsis inside", "en", "It was \"old . . . and rotten\" by then.¦ We left ... and came back."},
		{"ellipsis at the end", "en", "Nobody knew...¦ The tide rose."},
		{"exclaimed name", "en", "Yahoo! Finance had it first.¦ She spoke to Hello! Canada Editor Ana Roy."},
		{"outcry", "en", "What a storm!¦ Boats sank."},
		{"missing space", "en", "The pier shut on Monday.¦Boats went south.¦\"We wait,\" one skipper said."},
		{"missing space after a quotation", "en", "He called it \"a wreck.\"¦Others agreed."},
		{"dot inside a brand", "en", "They built it on ASP.NET and Node.js last year."},
		{"speech tag in small letters", "en", "\"Who pays?\" she asked.¦ 'Not us!' he cried."},
		{"speech tag with a name", "en", "“Who pays?” Ana Roy asked.¦ Nobody knew."},
		{"new sentence after a quoted question", "en", "He asked, \"Who pays?\"¦ Roy said the board would find the money somewhere."},
		{"TeX quotes", "en", "``It is `gone.' ''¦ ``We know,'' he said."},
		{"footnote marks", "en", "The pier dates from 1890.[4][12]¦ It burned twice."},
		{"worded note marks", "en", "The pier burned.[citation needed]¦ It was rebuilt.[b][note 2]¦ Boats came back."},
		{"note marks set apart", "en", "The pier burned. [4] [7]¦ Roy et al. [9] say why."},
		{"raised note marks", "en", "The pier burned.⁴¦ \"It is gone.\"¹²˒¹³¦ Boats left.†¦ Nets rotted.ᵃ¦ Few came back."},
		{"note numbers set on the line", "en", "The pier burned.3¦ It was called \"the comb.\"14,15¦ Boats left."},
		{"numbers that are no notes", "en", "Pier No.3 Road and Fig.2 Left use version 2.5 Beta of the vol.4 Index."},
		{"bracketed numbers", "en", "See Fig. [2], Eq. (4) and Refs. [3, 5] for the tides.¦ They are high."},
		{"including", "en", "Fares incl. VAT rose, but not those excl. Sunday trips.¦ Few complained."},
		{"law reports", "en", "See Roy v. Tarn Co., 88 F. Supp. 3d 12 (D. Mass. 2015), and 61 Vand. L. Rev. 9.¦ Both apply."},
		{"rules and statutes", "en", "It fails under Fed. R. Evid. 702 and Minn. Stat. § 12.¦ Costs follow."},
		{"a state's code", "en", "Suit is barred by Tex. Civ. Prac. & Rem. Code Ann. § 16.003 and Okla. Stat. tit. 12, § 95.¦ Costs follow."},
		{"a section in the next sentence", "en", "They sued in Tarn.¦ Roy relied on § 12.¦ Under § 4 he lost."},
		{"note number after a year", "en", "The pier burned in 1990.3¦ The index hit 2050.5 Tuesday."},
		{"a word that citations use too", "en", "Rates are set by the Fed.¦ Markets fell."},
		{"short form that opens a parenthesis", "en", "It was reported (Proc. Harbour Society, 1990) early.¦ Nobody acted."},
		{"short forms inside a parenthesis", "en", "Rot doubled (Trans. Harb. Engin. 4) in a year.¦ Nobody acted."},
		{"parenthesis", "en", "It shut.¦ (It had shut before.)¦ Boats left."},
		{"numbered items on one line", "en", "1. Mend the rail¦ 2. Paint the deck"},
		{"all small letters", "en", "dr. okoro shut the pier.¦ boats left the u.s. coast."},
		{"all capitals", "en", "DR. OKORO SHUT IT AT 1 A.M. ON MONDAY.¦ BOATS LEFT."},
		{"Spanish", "es", "La Sra. Vidal viajó a EE. UU. en mayo.¦ ¿Volverá?¦ El muro es del 300 a. C. y sigue en pie."},
		{"French spaced quotes", "fr", "M. Roux a dit : « Le port est fermé. »¦ « Pourquoi ? » demande-t-elle."},
		{"Russian", "ru", "Порт в г. Сочи построили ещё в 1950 г.¦ Ремонт начал А. С. Белов.¦ «Кто заплатит?» — спросил он."},
		{"Swedish", "sv", "Hamnen har bl.a. Nordens största kran.¦ Muren är från 300 f.Kr. och står kvar."},
		{"Norwegian", "no", "Kaia åpner 17. mai kl. 12.¦ Den kostet ca. 40 millioner."},
		{"Hungarian", "hu", "A kikötőt 2031. május 5-én II. Lajos térre nevezték át.¦ Dr. Kiss beszélt."},
		{"German ordinals and low quotes", "de", "Am 3. Mai kam der 2. Kran.¦ „Wer zahlt?“, fragte sie."},
		{"German short forms", "de", "Der Hafen wurde um 300 v. Chr. gebaut, z. B. Mole und Turm.¦ Er kostete 4 Mio. Euro."},
		{"Portuguese", "pt", "A Profa. Lima mediu aprox. 40 metros na Av. Norte.¦ O cais fechou."},
		{"Italian", "it", "Il dott. Neri cita la pag. 4 del piano.¦ Il molo resta chiuso."},
		{"Dutch", "nl", "Dat zei dhr. Smit gisteren.¦ ,,De pier blijft dicht.''¦ ,, Wij wachten'', zei hij."},
		{"Arabic titles", "ar", "قال د. سالم إن الرصيف بني عام 1950 م.¦ وأغلقه أ.د. حسن أمس."},
		{"Chinese", "zh", "港口关闭了。¦他说：“损失达3.5亿元！”¦何时重开？"},
		{"Japanese", "ja", "「港は閉鎖です。」と市長は述べた。¦再開は未定だ。"},
		{"Arabic", "ar", "أغلق الرصيف أمس.¦ هل يفتح غدا؟¦ لا أحد يعرف."},
		{"Devanagari", "hi", "बंदरगाह बंद है।¦ मरम्मत कल शुरू होगी।"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			want := strings.Split(tc.text, "¦")
			for i := range want {
				want[i] = TrimLeft(want[i])
			}
			if got := split(tc.code, strings.ReplaceAll(tc.text, "¦", "")); !slices.Equal(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
		})
	}
}

func TestRunsAreCutIntoPieces(t *testing.T) {
	const talk = "so we went down to the harbour early in the morning to look at the damage from the storm " +
		"and the first thing we saw was the railing lying in the water next to the ferry "
	pieces := split("en", strings.TrimSpace(strings.Repeat(talk, 40)))
	for _, piece := range pieces[:len(pieces)-1] {
		words := strings.Fields(piece)
		if len(words) < fewestWords || len(words) > mostWords || words[len(words)-1] == "the" {
			t.Errorf("piece of %d words: %q", len(words), piece)
		}
	}
	if len(pieces) < 40 {
		t.Errorf("%d pieces, want 40 or more", len(pieces))
	}
}

func TestQuotes(t *testing.T) {
	for _, tc := range []struct {
		name, sentence, narration string
		unclosed                  bool
	}{
		{"straight", `"We wait," Roy said.`, " Roy said.", false},
		{"single with apostrophes", `'We don't know where the crews' nets are,' Roy said.`, " Roy said.", false},
		{"apostrophes only", `The crews' nets from the '90s aren't safe.`, `The crews' nets from the '90s aren't safe.`, false},
		{"TeX", "``We wait,'' Roy said.", " Roy said.", false},
		{"low and high", "„Wir warten“, sagte Roy.", ", sagte Roy.", false},
		{"Dutch commas", ",,Wij wachten'', zei Roy.", ", zei Roy.", false},
		{"Swedish", "”Vi väntar”, säger Roy.", ", säger Roy.", false},
		{"spaced guillemets", "« Nous attendons », dit Roy.", ", dit Roy.", false},
		{"nested", `"He said 'wait' to us," Roy said.`, " Roy said.", false},
		{"inches", `The 6" pipe burst.`, `The 6" pipe burst.`, false},
		{"left open", `Roy said: “We wait.`, "Roy said: ", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			q := NewQuotes(lang.Get("nl"))
			if got := q.Scan(tc.sentence, true); got.Narration != tc.narration || got.Unclosed != tc.unclosed {
				t.Errorf("got %+v", got)
			}
		})
	}
}
