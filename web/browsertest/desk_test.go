package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/verbatim-summarizer/verbatim/static"
)

func (b *tab) pasteTwoArticles() {
	b.t.Helper()
	for i, example := range static.Examples()[:2] {
		b.paste(box(i+1, "text"), example.Text)
	}
}

// followToSourceAndBack checks the two links of the last summary sentence.
func (b *tab) followToSourceAndBack() {
	b.t.Helper()
	ids := b.summary()
	id := ids[len(ids)-1]
	b.click("#text-" + id)
	b.inView("mark#" + id + ":target")
	wantEqual(b.t, "source sentence", b.texts("#"+id), b.texts("#evidence-"+id+" .context mark"))
	b.click("#" + id + " a")
	b.inView("#pick-" + id + ":target")
}

func TestPasteFollowAndResizeWithoutAPageLoad(t *testing.T) {
	b := openDesk(t)
	const markup = `<img src=x onerror="document.title='broken'"><b>Bridge</b>`
	eval[bool](b, `window.samePage = true`)
	b.pasteTwoArticles()
	b.paste(box(1, "title"), markup)
	b.click("#add")
	b.paste(box(3, "text"), "The barge struck the bridge, wrote <script>alert(1)</script> the ferry company.")
	b.click("#summarize")
	b.shows(5, ".choice")
	b.shows(0, "#result :is(img, script)")
	b.says("#source-1 h3", markup)
	b.says("#source-3", "<script>alert(1)</script>")
	b.followToSourceAndBack()

	b.do(chromedp.SendKeys(chromedp.CSS("#sentences-slider"), kb.ArrowLeft+kb.ArrowLeft))
	b.shows(3, ".choice")
	b.says("#status", "3 sentences")
	b.until(`window.samePage && document.activeElement.id == "sentences-slider"`)

	eval[bool](b, `history.back(), true`)
	b.until(`/^#a\d/.test(location.hash) && window.samePage`)
}

func TestTheJobWithScriptsOff(t *testing.T) {
	b := openDesk(t)
	b.turnScriptsOff()
	b.pasteTwoArticles()
	b.press("#add")
	b.shows(3, ".box")
	b.press(".box:nth-child(3) .remove")
	b.press("#summarize")
	b.shows(5, ".choice")
	b.until(`!document.querySelector("#copy").checkVisibility()`)
	b.followToSourceAndBack()

	before := b.summary()
	pinned, dropped := before[4], before[0]
	b.press("#pin-" + pinned)
	b.press("#pick-" + dropped + " .drop")
	b.paste("#sentences", "2")
	b.press("#summarize")
	if got := b.summary(); len(got) != 2 || !slices.Contains(got, pinned) || slices.Contains(got, dropped) {
		t.Errorf("summary = %v, want two sentences, with %s and without %s", got, pinned, dropped)
	}
	wantEqual(t, "first box", b.texts(box(1, "text")), []string{static.Examples()[0].Text})
}

// Ten reports are dropped in; the summary is checked, two sentences are swapped,
// and the result is copied for a mail.
func TestTheTwoMinuteTask(t *testing.T) {
	b := openDesk(t)
	b.allowClipboard()
	reports := map[string]string{}
	for i := range 10 {
		reports[fmt.Sprintf("report-%d.txt", i)] = static.Examples()[i%3].Text
	}
	b.dropFiles(reports)
	b.shows(10, ".box")
	b.click("#summarize")
	b.shows(5, ".choice")
	b.shows(10, ".source")
	b.shows(7, ".source > header a.tag")

	for _, id := range b.summary() {
		b.click("#text-" + id)
		b.inView("#" + id + ".current")
		b.shows(1, "#evidence-"+id+"[open]")
	}
	var wordings []string
	for range 2 {
		const swappable = `.choice:has(.swap):has([aria-pressed=false])`
		b.click(swappable + " .sentence")
		wording := b.texts(swappable + " li:has(> p > .swap) .quoted")[0]
		wordings = append(wordings, wording[len(wording)/2:]) // A note or a trim may change its start.
		b.click(swappable + " .swap")
		b.shows(len(wordings), "[aria-pressed=true]")
	}

	b.click("#copy")
	b.says("#copy", "Copied")
	text := eval[string](b, `navigator.clipboard.readText()`)
	for _, want := range append(wordings, "[1] ", "report-0.txt") {
		if !strings.Contains(text, want) {
			t.Errorf("the clipboard lacks %q:\n%s", want, text)
		}
	}
	if html := eval[string](b, `navigator.clipboard.read().then(([item]) => item.getType("text/html")).then(blob => blob.text())`); !strings.Contains(html, "<li") {
		t.Errorf("the clipboard's HTML has no list:\n%s", html)
	}
}

func (b *tab) allowClipboard() {
	b.t.Helper()
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted,
	})
	b.must(err)
}

func TestShapingKeepsThePlaceAndCanBeUndone(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	first := b.summary()

	const leftOut = "#source-3 p:last-child .left-out"
	id := eval[string](b, `document.querySelector(%q).id`, leftOut+" [id]")
	b.click(leftOut + " .add")
	b.shows(1, "#pick-"+id)
	b.inView("mark#" + id)
	b.until(`document.activeElement.id == %q && document.querySelector("#sources-scroll").scrollTop > 0`, id)

	b.do(chromedp.SendKeys(chromedp.CSS(".choice .drop"), kb.Enter))
	b.shows(1, "#dropped")
	b.until(`document.activeElement == document.querySelector(".sentence")`)

	b.click("#undo")
	b.shows(0, "#dropped")
	b.click("#undo")
	b.shows(1, "#undo:disabled")
	wantEqual(t, "summary after undoing", b.summary(), first)

	b.paste("#query", "oyster growers")
	b.says(".sentence", "oyster growers")
	b.until(`document.activeElement.id == "query"`)
}

func TestEditingAnArticleTellsOfStalePins(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	ids, sentences := b.summary(), b.texts(".context mark")
	for i, id := range ids[:2] {
		b.click("#pin-" + id)
		b.shows(i+1, "[aria-pressed=true]")
	}
	b.click("#editor > summary")
	for i, example := range static.Examples() {
		b.paste(box(i+1, "text"), "The morning had begun with thick fog.\n\n"+strings.Replace(example.Text, sentences[0], "", 1))
	}
	b.click("#editor > summary")
	b.says("#result .notice", "1 pin no longer applies")
	wantEqual(t, "pinned sentences", b.texts(".choice:has([aria-pressed=true]) .context mark"), sentences[1:2])
}

func TestAPhoneOpensTheSourceUnderTheSentence(t *testing.T) {
	b := openDesk(t)
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
	const fits = `document.documentElement.scrollWidth <= 390`
	b.until(fits)
	b.summarizeExample()
	b.click(".sentence")
	b.inView(".choice .context mark")
	b.until(`location.hash == "" && ` + fits)
}

func TestUnrelatedArticlesSplitWithOneClick(t *testing.T) {
	b := openDesk(t)
	b.splitIntoStories()
	b.says(".story:last-child", "choir")
	b.click(`.story:last-child [value^="story "]`)
	b.says("#result .notice", "2 articles are set aside")
	b.shows(1, ".source")
	b.click(`[value="restore"]`)
	b.shows(3, ".source")
}

func (b *tab) splitIntoStories() {
	b.t.Helper()
	b.pasteTwoArticles()
	b.click("#add")
	b.paste(box(3, "text"), choirReport)
	b.click("#summarize")
	b.click("#stories")
	b.shows(2, ".story")
}

func TestDownload(t *testing.T) {
	b := openDesk(t)
	folder := t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder,
	})
	b.must(err)
	b.summarizeExample()
	b.click("#export summary")
	b.click(`[name=format][value=csv]`)
	var file []byte
	for deadline := time.Now().Add(patience); len(file) == 0 && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		file, _ = os.ReadFile(filepath.Join(folder, "summary.csv"))
	}
	if id := b.summary()[0]; !strings.Contains(string(file), id) {
		t.Errorf("summary.csv lacks %s:\n%s", id, file)
	}
}

func TestSaveOpenCopyAndDelete(t *testing.T) {
	b := openDesk(t)
	b.allowClipboard()
	b.summarizeExample()
	b.click(".choice .drop")
	b.shows(1, "#dropped")
	want := b.texts(".sentence")
	path, token := b.save()

	b.visit(path)
	wantEqual(t, "saved summary", b.texts(".sentence"), want)
	b.followToSourceAndBack()
	b.click("#copy")
	b.says("#copy", "Copied")
	b.press("#edit-copy")
	wantEqual(t, "summary of the copy", b.texts(".sentence"), want)
	dropped := len(b.texts("#dropped li"))
	b.click("#dropped button")
	b.shows(dropped-1, "#dropped li")

	b.visit(path)
	b.click("#delete summary")
	wantEqual(t, "remembered token", b.texts("#token"), []string{token})
	b.press("#delete button")
	b.says("h2", "Deleted")
	b.shows(0, "#saves li")
}

func (b *tab) save() (path, token string) {
	b.t.Helper()
	b.click("#save")
	b.shows(1, "#saved-link")
	return strings.TrimPrefix(b.texts("#saved-link")[0], b.url), b.texts("#delete-token")[0]
}

func TestCheckingByKeyboard(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	id := b.summary()[1]
	b.do(chromedp.SendKeys(chromedp.CSS("#text-"+id), kb.Enter))
	b.until(`document.activeElement.id == %q`, id)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.until(`document.activeElement.id == %q`, "text-"+id)
}

func TestWithoutAClipboardTheTextIsOfferedSelected(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	eval[bool](b, `delete Navigator.prototype.clipboard`)
	b.click("#copy")
	b.until(`(e => e.value.includes(%q) && e.selectionEnd == e.value.length)(document.activeElement)`, b.texts(".sentence")[0])
}
