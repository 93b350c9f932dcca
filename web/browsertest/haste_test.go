package browsertest

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/static"
)

func TestADoubleClickActsOnce(t *testing.T) {
	for name, replied := range map[string]bool{"the reply comes after it": false, "the reply comes between its clicks": true} {
		t.Run(name, func(t *testing.T) {
			b := openDesk(t)
			b.slowDown()
			twice := func(button string, count int, effect string) {
				t.Helper()
				b.doubleClick(button, func() {
					if replied {
						b.shows(count, effect)
					}
				})
				b.shows(count, effect)
			}
			twice("#example", 3, ".source")
			twice(".choice .drop", 1, "#dropped li")
			twice("#save", 1, "#saves li")
			b.click("#save")
			b.addArticle(choirReport)
			b.click("#stories")
			twice(`.story [value^="story "]`, 3, ".source")
			b.shows(1, "#saves li")
			b.shows(4, ".box")
		})
	}
}

// addArticle pastes one more article under a result, and closes the editor again.
func (b *tab) addArticle(text string) {
	b.t.Helper()
	b.click("#editor > summary")
	b.click("#add")
	b.paste(".box:last-child [name=text]", text)
	b.summarize()
}

func (b *tab) summarize() {
	b.t.Helper()
	b.click("#summarize")
	b.shows(1, "#editor:not([open])")
}

// copied presses Copy, and checks that the clipboard then holds the sentences on screen and no others.
func (b *tab) copied() string {
	b.t.Helper()
	eval[bool](b, `navigator.clipboard.writeText("").then(() => true)`)
	b.click("#copy")
	b.until(`navigator.clipboard.readText()`)
	text := eval[string](b, `navigator.clipboard.readText()`)
	var bullets []string
	for part := range strings.SplitSeq("\n\n"+text, "\n\n== ") {
		part, _, _ = strings.Cut(part, ":\n\n")
		for line := range strings.Lines(part) {
			if sentence, isBullet := strings.CutPrefix(line, "- "); isBullet {
				bullets = append(bullets, sentence[:strings.LastIndex(sentence, " [")])
			}
		}
	}
	wantEqual(b.t, "copied sentences", bullets, b.texts(".sentence"))
	return text
}

func TestCopyAndPaperAgreeWithTheScreen(t *testing.T) {
	b := openDesk(t)
	b.allowClipboard()
	b.summarizeExample()
	b.slowDown()
	b.click(".choice .drop")
	b.copied()
	b.shows(1, "#dropped")

	b.paste("#sentences", "2")
	b.paste("#sentences", "")
	b.copied()
	b.shows(2, ".choice")

	eval[bool](b, `!!(window.print = () => { window.printed = document.querySelector("#sources").textContent })`)
	b.click("#editor > summary")
	b.paste(box(1, "source"), "")
	b.paste(box(1, "title"), "Edited at the last moment")
	b.click("#export summary")
	b.click("#print")
	b.until(`window.printed?.includes("Edited at the last moment")`)

	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.says("#source-1", "Edited at the last moment")
}

func TestAHungServerLocksNothing(t *testing.T) {
	b := openDesk(t)
	b.pasteTwoArticles()
	abandoned := b.stall(func() { b.click("#summarize") })
	b.paste(box(2, "text"), choirReport)
	b.click("#cancel-request")
	b.await(abandoned, "the request to be given up")
	b.click("#alert button")
	b.says("#source-2", "choir")
}

func TestGoingBackKeepsTheNewerDraft(t *testing.T) {
	b := openDesk(t)
	eval[bool](b, `window.first = true`)
	b.paste(box(1, "text"), "The older draft.")
	b.press(`[href="/api"]`)
	b.press(`nav [href="/"]`)
	b.until(`document.querySelector("textarea").value == "The older draft."`)
	b.paste(box(1, "text"), "The newer draft.")
	for _, arrived := range []string{`location.pathname == "/api"`, `window.first`} { // Only the cache keeps a window.
		eval[bool](b, `setTimeout(() => history.back()), true`)
		b.until("%s", arrived)
	}
	b.until(`document.querySelector("textarea").value == "The newer draft."`)
	b.do(chromedp.Reload())
	b.until(`document.querySelector("textarea").value == "The newer draft."`)
}

func TestADroppedFactStaysOut(t *testing.T) {
	const (
		first  = "A trawler sank off Skarholm on Monday. " + rescue
		second = "The trawler that sank off Skarholm had five men aboard. " + rescueReworded
	)
	b := openDesk(t)
	b.allowClipboard()
	b.paste(box(1, "text"), first)
	b.paste(box(2, "text"), second)
	b.summarize()
	b.slowDown()
	stillOut := func(after string) {
		t.Helper()
		if text := b.copied(); strings.Contains(text, "six hours") {
			t.Fatalf("after %s the fact is back:\n%s", after, text)
		}
	}
	b.click(":is(#pick-a1s2, #pick-a2s2) .drop")
	stillOut("the drop")
	b.click("#editor > summary")
	for _, number := range []int{1, 2} {
		b.click(box(number, "aside"))
		stillOut("setting an article aside")
		b.click(`[value="restore"]`)
		stillOut("bringing it back")
		b.click("#editor > summary")
	}
	b.paste(box(2, "text"), "Fog lay thick. "+strings.Replace(second, "hours, the", "hours the", 1))
	b.summarize()
	stillOut("an edit")
	b.addArticle("The wreck lies in forty metres of water off Skarholm. The crew of the lifeboat, after six hours, reached the wreck.")
	stillOut("a new article")
	b.click("#stories")
	stillOut("splitting into stories")
}

func TestEachStoryKeepsItsMarksAndBringBackOnlyItsOwn(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	b.addArticle(choirReport)
	b.slowDown()
	b.click("#editor > summary")
	b.click(box(2, "aside"))
	b.summarize()
	sources := b.texts(".source h3")
	for i, story := range []string{".story:not(:last-of-type)", ".story + .story"} {
		b.click("#stories")
		b.click(story + ` [value^="story "]`)
		b.shows(2-i, ".source")
		b.click(".choice .pin")
		b.shows(1, "[aria-pressed=true]")
		b.click(`[value="restore"]`)
		b.shows(3, ".source")
	}
	b.click("#stories")
	b.shows(2, ".story [aria-pressed=true]")
	wantEqual(t, "sources", b.texts(".source h3"), sources)
	b.shows(1, box(2, "aside")+":checked")
}

func TestStoriesCanBeRearranged(t *testing.T) {
	b := openDesk(t)
	b.splitIntoStories()
	move := func(what, to int, want ...string) {
		t.Helper()
		eval[bool](b, `(document.querySelector("#moved").selectedIndex = %d, document.querySelector("#to").selectedIndex = %d, true)`, what, to)
		b.click("#move")
		b.until(`[...document.querySelectorAll(".story-sources")].map(p => [...p.querySelectorAll("a")].map(a => a.firstChild.data).join("")).sort() == %q`, strings.Join(want, ","))
	}
	move(1, 0, "1", "2", "3") // Article 2 makes a new story.
	move(2, 1, "13", "2")     // Article 3 joins the first.
	move(2, 2, "123")         // All of the first story joins the second.
	b.click("#regroup")
	b.shows(2, ".story")
}

func TestTheHighlightAndUndoFollowTheSentence(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	b.slowDown()
	b.click(".choice .pin")
	b.shows(1, "[aria-pressed=true]")
	b.click(".choice:has([aria-pressed=true]) .sentence")
	b.shows(1, ".line > .current")
	want := b.texts(".line > .current")
	b.click("#editor > summary")
	for i, example := range static.Examples() {
		b.paste(box(i+1, "text"), "The morning had begun with thick fog.\n\n"+example.Text)
	}
	b.summarize()
	wantEqual(t, "highlight", b.texts(".line > .current"), want)
	b.click("#undo")
	b.shows(0, "[aria-pressed=true], #result .notice")
}

func TestEveryRemoveCanBeUndoneAndNewSummaryAsks(t *testing.T) {
	b := openDesk(t)
	b.paste(box(1, "text"), "One.")
	b.paste(box(2, "title"), "Only a title")
	b.click(".remove")
	b.click(".remove")
	b.do(chromedp.Reload())
	b.click("#removed button")
	b.click("#removed button")
	wantEqual(t, "boxes", b.texts(".box :is([name=text], [name=title])"), []string{"", "One.", "Only a title", ""})

	b.paste(box(1, "text"), "")
	eval[bool](b, `!!(window.confirm = () => !(window.asked = true))`)
	b.click("#start-over")
	b.until(`window.asked && document.querySelector(%q).value`, box(2, "title"))
}

func TestACopyHasADraftOfItsOwn(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	b.summarizeExample()
	b.slowDown()
	path, _ := b.save()
	b.visit(path + "/edit")
	b.addArticle(choirReport)
	b.visit(path)
	b.click("#delete summary")
	b.press("#delete button")

	eval[bool](b, `setTimeout(() => location.assign(%q)), true`, path+"/edit")
	b.shows(4, ".source")
	eval[bool](b, `!!(window.confirm = () => true)`)
	b.press("#start-over")
	wantEqual(t, "boxes of the cleared copy", b.texts("[name=text]"), []string{"", ""})
	b.visit("/")
	b.shows(3, ".source")
}

func TestAReceiptBelongsToItsSummaryAndOutlivesAReload(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	path, token := b.save()
	b.click(".choice .drop")
	b.shows(0, ".receipt")
	b.click("#export summary")
	b.click("[value=paragraph]")
	b.do(chromedp.Reload())
	b.shows(1, "[value=paragraph]:checked")
	b.click("#saves summary")
	b.says(`#saves li:has([href="`+path+`"])`, token)
	b.says("#saves li", "Expires on ")
}

func TestAFailedDownloadStaysOnTheDesk(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	b.summarizeExample()
	want := b.summary()
	fail := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }
	b.intercept.Store(&fail)
	b.click("#export summary")
	b.click("[name=format]")
	b.says("#alert", "Nothing was downloaded")
	if !slices.Equal(b.summary(), want) {
		t.Error("the summary is gone")
	}
}

func TestTheSmallestPhone(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	b.do(chromedp.EmulateViewport(320, 600, chromedp.EmulateMobile))
	onScreen := func(selector string) {
		t.Helper()
		b.until(`(r => r.left >= 0 && r.right <= 320 && r.width)(document.querySelector(%q).getBoundingClientRect()) && document.documentElement.scrollWidth <= 320`, selector)
	}
	b.summarizeExample()
	b.click("#export summary")
	onScreen("#export > div")
	b.click("#export summary")
	b.click(".terms button")
	b.shows(1, "#summary-heading:focus")
	b.inView("#summary-heading")

	path, _ := b.save()
	b.click("#saves summary")
	onScreen("#saves > div")
	b.visit(path)
	b.click("#delete summary")
	b.paste("#token", "wrong")
	b.press("#delete button")
	onScreen("#delete form")
	b.inView(".problem span")
}
