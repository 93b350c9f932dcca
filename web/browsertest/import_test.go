package browsertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/static"
)

func TestTwoFilesAndALinkWithOneBroken(t *testing.T) {
	b := openDesk(t)
	examples := static.Examples()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><title>Sorrey cut off</title><article><p>"+
			strings.ReplaceAll(examples[1].Text, "\n\n", "</p><p>")+"</p></article>")
	}))
	defer site.Close()

	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{
		writeFile(t, "broken.docx", "PK\x03\x04\x00\x00 cut short"),
		writeFile(t, "wire.txt", examples[0].Text),
	}))
	b.says(".failure", "broken.docx could not be read")
	b.shows(0, ".reading")
	wantEqual(t, "imported text", b.texts(box(2, "text")), []string{examples[0].Text})
	b.paste("#links", site.URL+"/sorrey")
	b.click("#summarize")

	b.shows(2, ".source")
	if warnings := b.texts("#result .notice"); len(warnings) != 1 || !strings.Contains(warnings[0], "broken.docx could not be read: ") {
		t.Errorf("warnings = %q, want one that names broken.docx and a cause", warnings)
	}
	b.until(`document.querySelector('.evidence a[href^=%q]')`, site.URL+"/sorrey#:~:text=")
	b.until(`document.querySelector(%q).value.includes("Pavel Okonjo")`, box(3, "text"))
}

// dropFiles drops files, given by name, on the page.
func (b *tab) dropFiles(files map[string]string) {
	b.t.Helper()
	encoded, err := json.Marshal(files)
	b.must(err)
	eval[bool](b, `(files => {
		const dataTransfer = new DataTransfer();
		for (const name in files) dataTransfer.items.add(new File([files[name]], name));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(%s)`, encoded)
}

// site serves a report at /good…, refuses /gone…, and holds any other request until it is
// released. At a path that ends in /page/N the report is page N, and otherwise the choir's.
type site struct {
	*httptest.Server
	release chan struct{}
	refused atomic.Int32
}

func newSite(t testing.TB) *site {
	s := &site{release: make(chan struct{})}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/gone") {
			s.refused.Add(1)
			http.NotFound(w, r)
			return
		}
		if !strings.HasPrefix(r.URL.Path, "/good") {
			select {
			case <-s.release:
			case <-r.Context().Done():
			}
		}
		if _, number, isPage := strings.Cut(r.URL.Path, "/page/"); isPage {
			n, _ := strconv.Atoi(number)
			_, _ = io.WriteString(w, pageHTML(n))
			return
		}
		_, _ = io.WriteString(w, choirReport)
	}))
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

func (s *site) links(path string, count int) (lines string) {
	for i := range count {
		lines += fmt.Sprintf("%s/%s%d\n", s.URL, path, i)
	}
	return lines
}

func TestWorkGoesOnWhileALinkIsFetched(t *testing.T) {
	b, site := openDesk(t), newSite(t)
	b.failuresExpected = true
	b.pasteTwoArticles()
	b.paste("#links", site.links("slow", 3))
	b.click("#import")
	b.shows(3, ".reading")

	b.click("#add")
	b.paste(box(6, "text"), "Typed meanwhile.")
	b.paste(box(3, "title"), "My own title")
	b.paste(box(4, "text"), "Pasted over a link that hangs.")
	b.click(".box:nth-child(6) .cancel")
	b.click(box(2, "aside"))
	b.click(".box .remove")
	close(site.release)
	b.shows(0, ".reading")

	wantEqual(t, "boxes", b.texts("[name=text]"), []string{static.Examples()[1].Text, choirReport, choirReport, "Pasted over a link that hangs.", "", "Typed meanwhile."})
	wantEqual(t, "title", b.texts(box(2, "title")), []string{"My own title"})
	wantEqual(t, "link of the pasted text", b.texts(box(4, "url")), []string{""})
	b.shows(1, box(1, "aside")+":checked")
	b.says(".failure", "cancelled")
}

func TestTheRightLinkReplacesOneThatFailed(t *testing.T) {
	b, site := openDesk(t), newSite(t)
	b.slowDown()
	bare := strings.TrimPrefix(site.URL, "http://")
	b.paste(box(1, "text"), site.URL+"/gone")
	b.paste(box(2, "text"), "1. <"+site.URL+"/good1>,\n2) "+bare+"/good2")
	b.click("#summarize")
	b.says("#result .notice", "404")
	b.shows(2, ".source")

	b.click("#editor > summary")
	b.paste(box(1, "text"), bare+"/good0")
	b.click("#summarize")
	b.shows(3, ".source")
	wantEqual(t, "boxes", b.texts("[name=text]"), []string{choirReport, choirReport, choirReport})
	wantEqual(t, "links", b.texts("[name=url]"), strings.Fields(site.links("good", 3)))
}

func TestHangingLinksHoldNothingUp(t *testing.T) {
	b, site := openDesk(t), newSite(t)
	b.failuresExpected = true
	b.paste("#links", site.links("hang", 16)+site.links("gone", 10)+site.links("good", 2))
	b.click("#summarize")
	b.shows(2, ".source")
	b.says("#reading", "12 of 28")
	b.says("#result .notice summary", "10 files or links could not be read")
	b.inView(".sentence")

	b.click("#reading .cancel")
	b.says("#result .notice summary", "26 files or links")
	b.click("#editor > summary")
	b.click(".box:nth-child(17) .failure button")
	b.shows(0, ".reading")
	if got := site.refused.Load(); got != 11 {
		t.Errorf("the dead links were fetched %d times, want once each and one retry", got)
	}
}

func TestADroppedFolderGivesItsFiles(t *testing.T) {
	b := openDesk(t)
	b.slowDown()
	folder := t.TempDir()
	b.must(os.Mkdir(filepath.Join(folder, "more"), 0o700))
	for _, name := range []string{"a.txt", "more/b.txt", ".hidden"} {
		b.must(os.WriteFile(filepath.Join(folder, name), []byte(choirReport), 0o600))
	}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: step, X: 700, Y: 150, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{folder}, DragOperationsMask: 1},
		})
	}
	b.shows(2, ".box .badge:not(.unused)")
	b.click("#summarize")
	b.shows(2, ".source")
	wantEqual(t, "sources", b.texts(".source h3"), []string{"a.txt", "b.txt"})
}

func TestAFileOnItsWayIsStillBeingRead(t *testing.T) {
	b := openDesk(t)
	b.pasteTwoArticles()
	b.stall(func() { b.dropFiles(map[string]string{"late.txt": choirReport}) })
	b.summarize()
	wantEqual(t, "notices", b.texts("#result .notice span"), []string{"late.txt is still being read."})
	b.reload()
	b.says("#result .notice", "late.txt was not read. Add it again.")
}

func TestLinksThatWereNotAddedKeepTheirNotice(t *testing.T) {
	b, site := openDesk(t), newSite(t)
	b.pasteTwoArticles()
	b.paste("#links", site.links("good", 201))
	b.summarize()
	b.paste("#sentences", "2")
	b.shows(2, ".choice")
	b.says("#alert", "these 201 were not added")

	b.click("#editor > summary")
	b.paste("#links", site.links("good", 1))
	b.summarize()
	b.shows(3, ".source")
	b.shows(0, "#alert *")
}

func TestAFileThatTimedOutIsNotSentAgain(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	timeOut := func(w http.ResponseWriter, _ *http.Request) {
		b.intercept.Store(nil)
		w.WriteHeader(http.StatusGatewayTimeout)
	}
	b.intercept.Store(&timeOut)
	b.dropFiles(map[string]string{"first.txt": choirReport, "second.txt": choirReport})
	b.click("#summarize")
	b.says("#result .notice", "first.txt was not read")
	wantEqual(t, "sources", b.texts(".source h3"), []string{"second.txt"})
}

func TestALinkFindsItsSentencePastANoteMarkOrALineBreak(t *testing.T) {
	const long = "The ferry sailed at dawn with forty passengers and two vans for the outer islands."
	const short = "The ferry sailed at dawn with forty passengers."
	b := openDesk(t)
	b.failuresExpected = true // The page has no icon.
	for name, c := range map[string]struct{ sentence, after, mark string }{
		"a mark near the start":   {long, "ferry", "<sup>[1]</sup>"},
		"a break near the end":    {long, "outer", "<br>"},
		"a mark in a shorter one": {short, "forty", "<sup>2</sup>"},
	} {
		page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "<!doctype html><title>"+name+"</title>"+strings.Repeat("<p>Other news.", 200)+
				"<p>"+strings.Replace(c.sentence, c.after, c.after+c.mark, 1))
		}))
		t.Cleanup(page.Close)
		b.do(chromedp.Navigate(export.Link(page.URL, c.sentence)))
		b.until(`document.title == %q && scrollY > 1000`, name)
	}
}
