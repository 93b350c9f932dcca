package browsertest

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestAxeFindsNoViolation(t *testing.T) {
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	if err != nil {
		missing(t, `axe-core; run "npm ci"`)
	}
	pages := map[string]func(b *tab){
		"empty": func(*tab) {},
		"result": func(b *tab) {
			b.summarizeExample()
			b.click(".choice:last-child .drop")
			b.shows(1, "#dropped")
			b.save()
			b.click(".choice:has(.swap) .sentence")
			b.click("#export summary")
		},
		"result on a phone": func(b *tab) {
			b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
			b.summarizeExample()
			b.click(".sentence")
		},
		"stories": (*tab).splitIntoStories,
		"error in the form": func(b *tab) {
			b.dropFiles(map[string]string{"empty.txt": ""})
			b.says(".failure", "empty.txt")
			b.click("#summarize")
			b.says("#alert", "empty.txt")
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
			eval[bool](b, "sessionStorage.clear(), true")
			b.do(chromedp.EmulateViewport(1440, 900))
			b.visit("/")
			reach(b)
			eval[bool](b, "%s\n;true", axe)
			for _, scheme := range []string{"light", "dark"} {
				call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
					Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
				})
				for _, violation := range eval[[]string](b, `axe.run({preload: false}).then(result =>
					result.violations.flatMap(v => v.nodes.map(node => v.id + " at " + node.target + ": " + node.failureSummary)))`) {
					t.Errorf("%s: %s", scheme, violation)
				}
			}
		})
	}
}
