package browsertest

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestAxeFindsNoViolation(t *testing.T) {
	pages := map[string]func(b *tab){
		"empty": func(*tab) {},
		"result": func(b *tab) {
			b.summarizeExample()
			b.click(".choice:last-child .drop")
			b.shows(1, "#dropped")
			b.save()
			b.click(".choice:has(.swap) .support")
			b.click("#export summary")
		},
		"result on a phone": func(b *tab) {
			b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
			b.summarizeExample()
			b.click(".choice:last-child .drop")
			b.shows(1, "#dropped")
			b.save()
			b.click("#export summary")
			eval[bool](b, `[...document.querySelectorAll(".evidence, #editor, .box details")].every(e => e.open = true)`)
		},
		"stories":  (*tab).splitIntoStories,
		"timeline": (*tab).showTimeline,
		"timeline on a phone": func(b *tab) {
			b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
			b.showTimeline()
		},
		"outline": (*tab).showOutline,
		"outline on a phone": func(b *tab) {
			b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
			b.showOutline()
		},
		"notes": func(b *tab) {
			b.paste(box(1, "text"), "Chief engineer Ngozi Okafor inspected the harbour. Okafor said the sea wall would fail.")
			b.summarize()
			b.click("#pick-a1s1 .drop")
			b.click(".sentence ins")
			b.shows(1, "#a1s1.current")
		},
		"error in the form": func(b *tab) {
			b.dropFiles(map[string]string{"empty.txt": ""})
			b.says(".failure", "empty.txt")
			b.click("#summarize")
			b.says("#alert", "empty.txt")
		},
		"the list of saves": func(b *tab) {
			b.summarizeExample()
			b.save()
			b.click("#saves summary")
		},
		"not found": func(b *tab) { b.visit("/s/none") },
		"saved": func(b *tab) {
			b.summarizeExample()
			path, _ := b.save()
			b.visit(path)
			b.click("#delete summary")
		},
		"API": func(b *tab) { b.visit("/api") },
	}
	shared := openDesk(t)
	shared.failuresExpected = true
	for name, reach := range pages {
		shared.subtest(name, func(b *tab) {
			b.do(chromedp.EmulateViewport(1440, 900))
			reach(b)
			b.wantAccessible()
			if strings.HasSuffix(name, "on a phone") {
				b.wantLargeTargets()
			}
		})
	}
}

// wantLargeTargets checks that each control is 44 px each way, but for links in
// running text, and marks in a drawing that a list or table repeats.
func (b *tab) wantLargeTargets() {
	b.t.Helper()
	wantEqual(b.t, "small controls", eval[[]string](b, `[...document.querySelectorAll("a[href], button, input, select, summary, textarea")]
		.filter(e => e.checkVisibility() && !e.matches("svg a, .sentence, .quoted, mark a, .prose p a:not(.button), .receipt a"))
		.map(e => [e, (e.closest("label") ?? e).getBoundingClientRect()]).filter(([, r]) => Math.min(r.width, r.height) < 43.9)
		.map(([e, r]) => Math.round(r.width) + "x" + Math.round(r.height) + " " + e.outerHTML.slice(0, 80))`), nil)
}

// wantAccessible runs axe-core on the page as it is, in light and dark.
func (b *tab) wantAccessible() {
	b.t.Helper()
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	if err != nil {
		missing(b.t, `axe-core; run "npm ci"`)
	}
	eval[bool](b, "%s\n;true", axe)
	for _, scheme := range []string{"light", "dark"} {
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		for _, violation := range eval[[]string](b, `axe.run({preload: false}).then(result =>
					result.violations.flatMap(v => v.nodes.map(node => v.id + " at " + node.target + ": " + node.failureSummary)))`) {
			b.t.Errorf("%s: %s", scheme, violation)
		}
	}
}
