package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/static"
)

// citation is what a box says of where its text is from.
type citation struct{ Title, Source, Published, URL string }

// article is what a box holds.
type article struct {
	citation
	Text string
}

// invented makes a text of sentences that share no fact with any other number's.
func invented(number, sentences int) string {
	var text []string
	for i := range sentences {
		word := func(place int) string {
			return strings.Map(func(digit rune) rune { return rune("bdgklmnprt"[digit-'0']) }, fmt.Sprint(100*number+10*i+place)) + "orant"
		}
		text = append(text, fmt.Sprintf("The %s was moved to the %s by the %s of the %s.", word(1), word(2), word(3), word(4)))
	}
	return strings.Join(text, " ")
}

// page is the article that a site has under a folder.
func (s *site) page(folder string, number int) article {
	return article{citation{
		fmt.Sprint("Report ", number), fmt.Sprint("Gazette ", number), fmt.Sprintf("%d-11-20", 1900+number%100), fmt.Sprintf("%s/%s/page/%d", s.URL, folder, number),
	}, invented(number, 3)}
}

func pageHTML(number int) string {
	return fmt.Sprintf(`<!doctype html><title>Report %d</title><meta property="og:site_name" content="Gazette %[1]d">
		<meta property="article:published_time" content="%d-11-20T04:31:13-06:00"><article><p>%s</p></article>`, number, 1900+number%100, invented(number, 3))
}

// articles waits for every import, and lists the boxes that hold a text or a link.
func (b *tab) articles() []article {
	b.t.Helper()
	b.shows(0, ".reading")
	return eval[[]article](b, `[...document.querySelectorAll(".box")]
		.map(box => Object.fromEntries(["title", "source", "published", "url", "text"].map(name => [name, box.querySelector("[name=" + name + "]").value.trim()])))
		.filter(box => box.text || box.url)`)
}

func (b *tab) wantArticles(want ...article) {
	b.t.Helper()
	if got := b.articles(); fmt.Sprint(got) != fmt.Sprint(want) {
		b.t.Errorf("the boxes hold\n%q, want\n%q", got, want)
	}
}

func (b *tab) pasteOver(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.shortcut("a")
	b.pasteHere(text)
}

func TestTypingAndPasting(t *testing.T) {
	inBoth(t, func(b *tab) {
		b.failuresExpected = true // A request for links gives way to the next.
		b.subtest("a link pasted over an import has its own details", pasteALinkOverImports)
		b.subtest("details follow their text", correctAndReplaceAnImport)
		for _, folder := range []string{"good", "slow", "gone"} {
			b.subtest("three links to "+folder+" pages", func(b *tab) { pasteThreeLinks(b, folder) })
		}
		b.subtest("a link with words beside it", pasteLinksWithWords)
		b.subtest("a reply leaves the cursor in its field", typeWhileALinkIsRead)
		b.subtest("a reload fetches a link again", reloadWhileALinkIsRead)
	})
}

func pasteALinkOverImports(b *tab) {
	site := newSite(b.t)
	b.pasteOver(box(1, "text"), site.page("good", 1).URL)
	b.wantArticles(site.page("good", 1))
	b.dropFiles(map[string]string{"choir.txt": choirReport})
	b.shows(0, ".reading")
	b.pasteOver(box(1, "text"), site.page("good", 2).URL)
	b.pasteOver(box(2, "text"), site.page("good", 3).URL)
	b.wantArticles(site.page("good", 2), site.page("good", 3))
	b.summarize()
	want := fmt.Sprintf("Sources:\n\n[1] Report 2, Gazette 2, 1902-11-20, %s\n[2] Report 3, Gazette 3, 1903-11-20, %s\n", site.page("good", 2).URL, site.page("good", 3).URL)
	if got := b.copied(); !strings.HasSuffix(got, want) {
		b.t.Errorf("copied:\n%s\nwant it to end:\n%s", got, want)
	}

	eval[bool](b, `!!(window.confirm = () => true)`)
	b.press("#start-over")
	b.summarizeExample()
	b.click("#editor > summary")
	b.pasteOver(box(1, "text"), site.page("good", 4).URL)
	if got := b.articles()[0]; got != site.page("good", 4) {
		b.t.Errorf("over an example: %q", got)
	}
}

func correctAndReplaceAnImport(b *tab) {
	site := newSite(b.t)
	page := site.page("good", 1)
	b.pasteOver(box(1, "text"), page.URL)
	b.wantArticles(page)
	b.keys(" So it goes.")
	b.pasteOver(box(1, "title"), "Mine")
	page.Text, page.Title = page.Text+" So it goes.", "Mine"
	b.wantArticles(page)

	b.pasteOver(box(1, "text"), choirReport)
	b.wantArticles(article{citation{Title: "Mine"}, choirReport})
	b.shortcut("z")
	b.wantArticles(page)
}

func pasteThreeLinks(b *tab, folder string) {
	site := newSite(b.t)
	var want []article
	b.click(box(1, "text"))
	for number := 1; number <= 3; number++ {
		page := site.page(folder, number)
		b.pasteHere(page.URL)
		if folder == "slow" {
			b.until(`document.activeElement.value == ""`)
		} else {
			b.shows(0, ".reading")
		}
		b.keys("\n")
		if folder == "gone" {
			page = article{citation: citation{URL: page.URL}}
		}
		want = append(want, page)
	}
	close(site.release)
	b.wantArticles(want...)
}

func pasteLinksWithWords(b *tab) {
	site := newSite(b.t)
	b.pasteOver(box(1, "text"), "Barge closes the only bridge to Sorrey\n"+site.page("good", 1).URL)
	b.pasteOver(box(2, "text"), "Read this: "+site.page("good", 2).URL)
	b.click("#add")
	b.pasteHere("Choir wins again " + site.URL + "/gone")
	b.wantArticles(site.page("good", 1), site.page("good", 2), article{citation: citation{Title: "Choir wins again", URL: site.URL + "/gone"}})
}

func typeWhileALinkIsRead(b *tab) {
	site := newSite(b.t)
	b.pasteOver(box(1, "text"), site.URL+"/slow")
	b.click("#summarize")
	b.click("#query")
	b.keys("cost of re")
	close(site.release)
	b.shows(1, ".source")
	b.keys("pairs to the bridge")
	wantEqual(b.t, "focus", b.texts("#query"), []string{"cost of repairs to the bridge"})
}

func reloadWhileALinkIsRead(b *tab) {
	site := newSite(b.t)
	b.pasteOver(box(1, "text"), site.page("slow", 1).URL)
	b.pasteOver(box(2, "text"), static.Examples()[0].Text)
	b.reload()
	close(site.release)
	b.wantArticles(site.page("slow", 1), article{Text: strings.TrimSpace(static.Examples()[0].Text)})
}
