package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const (
	sinking        = "A trawler sank off Skarholm in a storm on Monday."
	rescue         = "The crew of the lifeboat reached the wreck after six hours."
	rescueReworded = "After six hours, the crew of the lifeboat reached the wreck."
)

// summarizeTexts pastes an article in each box, and shows every fact.
func (b *tab) summarizeTexts(texts ...string) {
	b.t.Helper()
	for i, text := range texts {
		if i >= 2 {
			b.click("#add")
		}
		b.paste(box(i+1, "text"), text)
	}
	b.paste("#sentences", "20")
	b.summarize()
}

// pin pins a sentence, whether or not it was chosen.
func (b *tab) pin(id string) {
	b.t.Helper()
	b.click("#pin-" + id + ", #" + id + " ~ .add")
	b.shows(1, "#pin-"+id+"[aria-pressed=true]")
}

func TestAPinDoesNotMoveToAReprint(t *testing.T) {
	b := openDesk(t)
	report := sinking + " " + rescue + " The trawler had five men aboard."
	b.summarizeTexts(report, report)
	b.pin("a1s2")
	b.click("#editor > summary")
	b.paste(box(1, "text"), strings.Replace(report, "six", "seven", 1))
	b.says("#result .notice", "1 pin no longer applies")
	b.shows(0, "[aria-pressed=true]")
}

func TestAFactOutlivesThePinOnAnotherWording(t *testing.T) {
	b := openDesk(t)
	b.summarizeTexts(sinking+" "+rescue, "The owner of the trawler flew to Skarholm with the families of its five men. "+rescueReworded)
	b.paste("#sentences", "1")
	b.shows(1, ".choice")
	b.pin("a1s2")
	const fact = "#pick-a1s2"
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.says(fact+" .on-paper", "also ")
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})
	b.click(fact + " .support")
	b.says(fact+" .swap", "Use this wording")
	b.click(fact + " .swap")
	b.click("#pin-a2s2[aria-pressed=true]")
	b.shows(0, "[aria-pressed=true]")
	b.paste("#sentences", "20")
	b.until(`document.querySelectorAll(".choice").length > 1`)
	b.says(".sentence", "six hours")
}

func TestEachOfThreeQuickUndosCounts(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	for i := range 4 {
		b.click("[aria-pressed=false]")
		b.shows(i+1, "[aria-pressed=true]")
	}
	at := b.aim("#undo")
	b.slowDown()
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	// The replies draw the button again while it is held down.
	b.do(chromedp.MouseEvent("mousePressed", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(3)))
	b.shows(2, "[aria-pressed=true]")
	b.do(chromedp.MouseEvent("mouseReleased", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(3)))
	b.shows(1, "[aria-pressed=true]")
}

func TestExportsListOnlyTheDifferencesOfKeptSentences(t *testing.T) {
	const toll, heading = "A fire at the Dunmarrow timber warehouse killed 12 workers on Friday, police said.", "Where the sources differ"
	b := openDesk(t)
	b.allowClipboard()
	b.summarizeTexts(toll+" Residents of Dunmarrow watched the warehouse fire from the town hall until late in the evening.",
		strings.Replace(toll, "12", "15", 1)+" Smoke from the timber warehouse held up traffic on the Dunmarrow coast road for several hours.")
	wantListed := func(want bool) {
		t.Helper()
		copied := strings.Contains(b.copied(), heading)
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
		printed := eval[bool](b, `!!document.querySelector(".differences")?.checkVisibility()`)
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})
		if copied != want || printed != want {
			t.Errorf("the differences are copied: %t, and printed: %t; want %t", copied, printed, want)
		}
	}
	toggle := func() {
		b.click("#export summary")
		b.click("[name=no_differences]")
	}
	b.pin("a1s1")
	wantListed(true)
	toggle()
	b.reload()
	b.shows(1, "[name=no_differences]:checked")
	wantListed(false)
	toggle()
	b.click("#export summary")

	for dropped := 1; slices.Contains(b.summary(), "a1s1") || slices.Contains(b.summary(), "a2s1"); dropped++ {
		b.click(":is(#pick-a1s1, #pick-a2s1) .drop")
		b.shows(dropped, "#dropped li")
	}
	wantListed(false)
}
