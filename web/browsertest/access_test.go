package browsertest

import (
	"os"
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
			b.click(".sentence")
		},
		"stories":  (*tab).splitIntoStories,
		"timeline": (*tab).showTimeline,
		"timeline on a phone": func(b *tab) {
			b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
			b.showTimeline()
		},
		"notes": func(b *tab) {
			b.paste(box(1, "text"), "Chief engineer Ngozi Okafor inspected the harbour. Okafor said the sea wall would fail.")
			b.summarize()
			b.click(".drop")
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
		t.Run(name, func(t *testing.T) {
			b := &tab{t: t, ctx: shared.ctx, url: shared.url}
			b.visit("/api")
			eval[bool](b, "sessionStorage.clear(), localStorage.clear(), true")
			b.do(chromedp.EmulateViewport(1440, 900))
			b.visit("/")
			reach(b)
			b.wantAccessible()
		})
	}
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
