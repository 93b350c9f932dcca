package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// showTimeline pastes four reports of a flood, the last with no date.
func (b *tab) showTimeline() {
	b.t.Helper()
	for i, report := range [][2]string{
		{"2024-01-08", "Floods in the Orrin valley killed 32 people on Monday, officials said. The Orrin river broke its banks at Tarn before dawn."},
		{"2024-01-10", "The floods in the Orrin valley have killed 57 people, officials said. Soldiers reached the flooded town of Tarn on Tuesday with food and boats."},
		{"2024-01-15", "The floods in the Orrin valley have killed 84 people, officials said. The government declared a day of mourning for the Orrin valley on Sunday."},
		{"", "The floods in the Orrin valley have killed 91 people, officials said. Engineers reopened the flooded road to Tarn."},
	} {
		if i >= 2 {
			b.click("#add")
		}
		b.click(".box:has([name=text]:placeholder-shown) summary")
		b.paste(box(i+1, "published"), report[0])
		b.paste(box(i+1, "text"), report[1])
	}
	b.summarize()
	b.click("#timeline")
	b.shows(3, ".chart tbody tr")
}

func TestATimelineIsCheckedDatedAndTakenAway(t *testing.T) {
	b := openDesk(t)
	b.allowClipboard()
	b.showTimeline()
	b.says(".day", "8 January 2024")
	b.pin("a1s1")
	b.says("#pick-a1s1 .flag", "Since updated")
	b.followToSourceAndBack()
	b.click(".point:last-of-type")
	b.inView("#a3s1.current")

	b.says("#result .notice", "Article 4 has no date")
	b.click("#result .notice a")
	b.do(chromedp.KeyEvent("20 January 2024\t"))
	b.shows(4, ".chart tbody tr")
	b.summarize()

	b.click("#copy")
	b.says("#copy", "Copied")
	text := eval[string](b, `navigator.clipboard.readText()`)
	for _, want := range append(b.texts(".sentence"), "20 January 2024: 91") {
		if !strings.Contains(text, want) {
			t.Errorf("the clipboard lacks %q:\n%s", want, text)
		}
	}
	b.do(chromedp.EmulateViewport(320, 600, chromedp.EmulateMobile))
	b.until(`document.documentElement.scrollWidth <= 320`)
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.says(".chart td", "91")
}
