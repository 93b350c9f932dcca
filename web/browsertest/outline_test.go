package browsertest

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	secondSection = ".section:nth-of-type(2)"
	itsSentences  = secondSection + " + ol .choice"
)

// showOutline imports a document of three sections, each with four sentences.
func (b *tab) showOutline() {
	b.t.Helper()
	handbook, err := os.ReadFile("../../testdata/documents/handbook.md")
	b.must(err)
	b.dropFiles(map[string]string{"handbook.md": string(handbook)})
	b.until(`[...document.querySelectorAll("[name=text]")].some(e => e.value)`)
	b.summarize()
	b.says(".place", "”")
	b.click("#outline")
	b.shows(3, ".section + ol .choice")
}

func (b *tab) focusIsOn(selector string) {
	b.t.Helper()
	b.until(`document.activeElement.matches(%q)`, selector)
}

func TestAnOutline(t *testing.T) {
	shared := openDesk(t)
	shared.subtest("by keyboard", func(b *tab) {
		b.showOutline()
		b.focusIsOn("#summary-heading")
		for range 15 {
			if !eval[bool](b, `document.activeElement.matches(%q)`, secondSection+" a") {
				b.keys("\t")
			}
		}
		b.keys("\n")
		b.says(".line > .current:focus", "Café and showers")
		b.keys(kb.Escape)
		b.focusIsOn(secondSection + " a")
		b.keys("\t")
		for count := 2; count <= 4; count++ {
			b.keys("\n")
			b.shows(count, itsSentences)
			b.focusIsOn(secondSection + " .more")
		}
		b.says(":focus", "No more")
		b.says("#status", "Added. 3 sections, 6 sentences")
	})
	shared.subtest("in haste", func(b *tab) {
		b.showOutline()
		b.slowDown()
		b.doubleClick(secondSection+" .more", func() { b.shows(2, itsSentences) })
		b.click(".section .more")
		b.click(secondSection + " .more")
		b.click("#undo")
		b.shows(5, ".choice")
		b.shows(2, itsSentences)
		b.visit("/api")
		eval[bool](b, `(history.back(), true)`)
		b.shows(5, ".section + ol .choice")
	})
	shared.subtest("with a length, and without again", func(b *tab) {
		b.showOutline()
		b.paste("#spread", "6")
		b.shows(6, ".choice")
		b.keys(kb.Backspace)
		b.shows(3, ".choice")
	})
	shared.subtest("copied and saved", func(b *tab) {
		b.allowClipboard()
		b.showOutline()
		if text := b.copied(); !strings.Contains(text, "== Fuel ==\n\n- "+b.texts(".sentence")[2]) {
			b.t.Errorf("the clipboard holds:\n%s", text)
		}
		path, _ := b.save()
		b.visit(path)
		b.click(secondSection + " a")
		b.says(".line > .current", "Café and showers")
	})
	shared.subtest("on a phone", func(b *tab) {
		b.do(chromedp.EmulateViewport(320, 600, chromedp.EmulateMobile))
		b.showOutline()
		b.until(`document.documentElement.scrollWidth <= 320`)
		b.click(secondSection + " a")
		b.inView(".line > .current")
		b.click(".current + a")
		b.inView(secondSection + " a")
	})
}
