package ingest_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	first  = "The harbour board closed the north pier on Monday, after a storm tore away its railings."
	second = "Repairs will take until June, and will cost about ninety thousand pounds."
	brief  = "<p>" + first + "</p><p>" + second + "</p>"
)

// site sets content in a page, with a login form in its header as many have.
func site(title, content string) string {
	return `<!doctype html><html><head><title>` + title + `</title></head><body><header><a href="/">Courier</a>` +
		`<form><input type="password"></form></header><main>` + content + `</main><footer><p>© Skarholm Courier</p></footer></body></html>`
}

func repeated(format string, times int) string {
	var all strings.Builder
	for i := range times {
		fmt.Fprintf(&all, format, i+2)
	}
	return all.String()
}

func TestWhatIsNoArticleIsNamed(t *testing.T) {
	const headline, summary = `<a href="/news/%[1]d">Council to close %[1]d more of its piers</a>`, `<p>The board says that %[1]d of them, all on the north shore, are beyond repair.</p>`
	for name, test := range map[string]struct{ file, content, cause string }{
		"a sign-in page":           {"a.html", site("Sign in | Courier", "<h1>Welcome back</h1><p>It is good to see you again at the Courier, the voice of the islands since 1890.</p>"), "sign-in"},
		"a wall with a headline":   {"a.html", site("Pier closed", "<h1>Pier closed</h1><p>This story is for subscribers only.</p>"), "sign-in"},
		"a form and a greeting":    {"a.html", site("Courier", "<p>Members get every story and puzzle, all the year round.</p><input type=password>"), "sign-in"},
		"a page that has moved":    {"a.html", site("Redirecting…", "<p>If nothing happens, use the link that we sent.</p>"), "leads on"},
		"cards that say Read more": {"a.html", site("Courier", repeated("<div><h2>Piers</h2>"+summary+`<a href="/%[1]d">Read more</a></div>`, 5)), "front page"},
		"a German login":           {"a.html", site("Kurier", "<p>Bitte melden Sie sich an, um alle Nachrichten von den Inseln zu sehen, wo immer Sie sind.</p>"), "sign-in"},
		"not found by its title":   {"a.html", site("404 - Courier", "<p>Our gulls have searched the whole harbour, and they have come back with nothing at all.</p>"), "not found"},
		"not found by its words":   {"a.html", site("Courier", "<h1>Oh dear</h1><p>Sorry, we couldn’t find that page. Try the search box.</p>"), "not found"},
		"a bot check":              {"a.html", site("Courier", "<p>Please wait while we verify that you are human. It may take a few seconds.</p>"), "bot check"},
		"a consent page":           {"a.html", site("Courier", "<p>We use cookies and data to deliver our services, and to measure how they are used.</p>"), "consent"},
		"a front page of cards":    {"a.html", site("Courier", "<h1>Latest</h1>"+repeated("<article><h2>"+headline+"</h2>"+summary+"</article>", 9)), "front page"},
		"a flat front page":        {"a.html", site("Courier", repeated("<h3>"+headline+"</h3>"+summary, 4)), "front page"},
		"a list of headlines":      {"a.html", site("Courier", "<ul>"+repeated("<li>"+headline, 12)+"</ul>"), "front page"},
		"RSS":                      {"a.xml", `<?xml version="1.0"?><!-- made hourly --><rss version="2.0"><channel><description><![CDATA[` + brief + `]]></description></channel></rss>`, "feed"},
		"Atom sent as a page":      {"a.html", `<feed xmlns="http://www.w3.org/2005/Atom"><title>Courier</title></feed>`, "feed"},
		"JSON":                     {"a.txt", "[\n {\"text\": \"" + first + "\"}]", "JSON"},
		"CSS by its name":          {"a.css", "/* " + first + " */", "CSS"},
		"CSS by its content":       {"a", "/* Courier */\nh1,\nh2 {\n  margin: 0;\n}\n.pier { color: red }", "CSS"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := newReader(t).File(t.Context(), test.file, []byte(test.content))
			wantCause(t, err, test.cause)
		})
	}
}

func TestShortStoriesAreArticles(t *testing.T) {
	for name, page := range map[string]string{
		"beside a login form":     site("Pier closed", brief),
		"with a cue in its title": site("Lost skipper not found", "<h1>Lost skipper not found</h1>"+brief),
		"that quotes a cue":       site("Fault", brief+`<p>Passengers were told “please sign in to continue reading” by the timetable.</p>`),
		"above other stories":     site("Pier closed", "<article><h1>Pier closed</h1>"+brief+"</article>"+repeated(`<div><h3><a href="/%[1]d">Council to close %[1]d more of its piers</a></h3></div>`, 9)),
		"about a paywall":         site("Paper", brief+"<p>Subscribers will get unlimited access, the Courier said.</p>"),
		"with words of an offer":  site("Pier closed", brief+"<p>He will hold this post for a month, and the upgrade is set to continue.</p>"),
		"with advice":             site("Pier closed", brief+"<p>You can register for a refund and read the new timetable at the quay.</p>"),
		"with a credit":           site("Pier closed", brief+"<p>This story was updated this week to add the cost.</p>"),
		"with a share line":       site("Pier closed", brief+"<p>Enjoyed this article? Sign up to our newsletter.</p>"),
		"above a newsletter":      site("Pier closed", brief+"<p>Subscribe now to our newsletter.</p>"),
	} {
		t.Run(name, func(t *testing.T) {
			if doc := mustRead(t, newReader(t), "a.html", []byte(page)); !strings.Contains(doc.Text, first+"\n\n"+second) || doc.CutShort {
				t.Errorf("text %q, cut short %v", doc.Text, doc.CutShort)
			}
		})
	}
}

func TestTeaserInOneParagraphWithItsPitch(t *testing.T) {
	doc := mustRead(t, newReader(t), "a.html", []byte(site("Pier closed", "<p>"+first+" It will... Log in to keep reading.</p>")))
	if doc.Text != first || !doc.CutShort {
		t.Errorf("text %q, cut short %v", doc.Text, doc.CutShort)
	}
}

func TestTeaserKeepsItsWholeSentences(t *testing.T) {
	for name, rest := range map[string]string{
		"a pitch in the story":      "<h3>Enjoying this?</h3><p>Get unlimited access for £1.</p><p>Already a subscriber? Sign in.</p>",
		"a pitch in furniture":      `<div class="subscribe"><p>Subscribe to keep reading.</p></div>`,
		"a sentence that fades":     `<p>The board’s chair, Dr. Holt, said that the…</p><p>Cet article est réservé aux abonnés.</p>`,
		"a gate known by its class": `<div class="paywall"><p>Support us from £2 a month.</p></div>`,
		"an offer after a fade":     `<p>The chair said…</p><p>Like it? Subscribe today.</p>`,
		"a sentence that stops":     `<p>The chair said that the</p><p>Create a free account to read the rest.</p>`,
		"an allowance":              `<p>That was your last free article this month.</p><p>Plans start at £3.</p>`,
		"a plea":                    `<h2>Independent news needs you</h2><p>Our journalism is paid for by members. Join them today.</p>`,
		"a pass":                    `<p>The chair said that</p><p>Buy a day pass and read the whole story.</p>`,
		"a question":                `<p>Want to read more?</p><p>Register for free to get three free stories.</p>`,
		"a fade and a link":         `<p>The chair said […]</p><p>Continue reading</p>`,
		"a German offer":            `<p>Lesen Sie diesen Artikel mit einem Abo.</p>`,
		"a wall known by metadata":  `<p>The chair said [...]</p><script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			doc := mustRead(t, newReader(t), "a.html", []byte(site("Pier closed", "<article>"+brief+rest+"</article>")))
			if doc.Text != first+"\n\n"+second || !doc.CutShort || len(doc.Headings) > 0 {
				t.Errorf("text %q, cut short %v, headings %q", doc.Text, doc.CutShort, doc.Headings)
			}
		})
	}
}
