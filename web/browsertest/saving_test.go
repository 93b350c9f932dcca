package browsertest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/static"
)

func TestSavingAgainAfterADeleteGivesANewLink(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	b.summarizeExample()
	dead, token := b.save()
	if status := eval[int](b, `fetch(%q, {method: "POST", body: new URLSearchParams({token: %q})}).then(reply => reply.status)`, dead+"/delete", token); status != http.StatusOK {
		t.Fatalf("deleting gave %d", status)
	}
	b.click("#save")
	b.until(`document.querySelector("#saved-link").pathname != %q`, dead)
	b.shows(1, "#saves li")
	b.visit(strings.TrimPrefix(b.texts("#saved-link")[0], b.url))
	b.shows(5, ".choice")
}

func TestASecondCopyIsFreshAndOffersTheFirst(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	path, _ := b.save()
	for offered, query := range []string{"oysters", "ferry", ""} {
		b.visit(path)
		b.press("#edit-copy")
		wantEqual(t, "focus of a fresh copy", b.texts("#query"), []string{""})
		b.shows(offered, "#earlier a")
		b.paste("#query", query)
		b.reload()
		b.shows(1, "#summary")
		wantEqual(t, "focus after a reload", b.texts("#query"), []string{query})
	}
	b.press("#earlier a")
	b.shows(3, ".source")
	wantEqual(t, "focus of the first draft", b.texts("#query"), []string{"oysters"})
}

func TestASaveIsListedUnderATitleFromItsSummary(t *testing.T) {
	b := openDesk(t)
	texts := []string{choirReport}
	for _, example := range static.Examples() {
		texts = append(texts, example.Text)
	}
	b.paste(box(1, "title"), "Choir wins")
	b.summarizeTexts(texts...)
	b.says("#result .notice", "Article 1 (Choir wins) is left out")
	b.save()
	wantEqual(t, "title", b.texts("#saves a"), b.texts("#source-"+b.texts(".choice > .badge")[0]+" h3"))
}

func TestATimelineHasTenEntriesAndCanBeShared(t *testing.T) {
	b := openDesk(t)
	b.allowClipboard()
	b.showTimeline()
	b.says("#result .notice", "Asked for 10 entries")
	b.paste("#entries", "2")
	b.shows(2, ".day")
	want := b.texts(".day time, .sentence, .chart td")
	path, _ := b.save()
	b.click("#merge")
	b.shows(0, ".day, .receipt")
	b.until(`(e => e.checkVisibility() && e.value == 5)(document.querySelector("#sentences"))`)

	b.visit(path)
	b.says(".saved-bar", "Saved timeline")
	wantEqual(t, "saved timeline", b.texts(".day time, .sentence, .chart td"), want)
	b.followToSourceAndBack()
	b.click("#copy")
	b.says("#copy", "Copied")
	if text := eval[string](b, `navigator.clipboard.readText()`); !strings.Contains(text, "- "+want[0]) {
		t.Errorf("the clipboard lacks %q:\n%s", want[0], text)
	}
	b.press("#edit-copy")
	wantEqual(t, "its copy", b.texts(".day time, .sentence, .chart td"), want)
}

func TestTheBarsFitALaptopAndPaperListsHeadlines(t *testing.T) {
	b := openDesk(t)
	b.do(chromedp.EmulateViewport(1280, 720))
	b.showTimeline()
	b.click("#editor > summary")
	b.paste(box(1, "source"), "Coast Wire")
	b.paste(box(1, "title"), "Floods hit Tarn")
	b.summarize()
	for _, view := range []string{"#merge", "#stories", "#timeline"} {
		b.click(view)
		b.shows(0, view)
		for _, bar := range []string{"#controls", "#summary .pane-head"} {
			if height := eval[float64](b, `document.querySelector(%q).offsetHeight`, bar); height > 60 {
				t.Errorf("after %s, %s wraps: it is %v px high", view, bar, height)
			}
		}
	}
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.says("#source-1 cite", "Floods hit Tarn")
}
