package browsertest

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/static"
)

func TestAReloadKeepsTheDraft(t *testing.T) {
	b := openDesk(t)
	b.paste(box(2, "text"), "\nhalf a thought")
	b.do(chromedp.Reload())
	wantEqual(t, "boxes", b.texts("[name=text]"), []string{"", "\nhalf a thought"})

	b.click(".box:nth-child(2) .remove")
	b.shows(1, ".box")
	b.click("#removed button")
	wantEqual(t, "boxes after putting one back", b.texts("[name=text]"), []string{"", "\nhalf a thought"})

	b.click(".box:nth-child(2) .remove")
	b.summarizeExample()
	b.paste("#sentences", "3")
	b.shows(3, ".choice")
	b.click(".choice .drop")
	b.shows(1, "#dropped")
	want := b.summary()
	b.do(chromedp.Reload())
	b.shows(3, ".choice")
	wantEqual(t, "summary", b.summary(), want)
	b.click("#undo")
	b.shows(0, "#dropped")

	eval[bool](b, `!!(window.confirm = () => true)`)
	b.press("#start-over")
	wantEqual(t, "boxes of a new summary", b.texts("[name=text]"), []string{"", ""})
}

func TestADraftAsLargeAsTheTextLimitIsKept(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	lose := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	b.intercept.Store(&lose)
	// Paper has no boxes, which spares the browser laying all of the text out.
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	// Random words pack worse than prose. They come in paragraphs: a reload may lay them out
	// all the same, which takes minutes for one long line.
	eval[bool](b, `(e => { let seed = 1;
		e.value = "Café " + new TextDecoder().decode(new Uint8Array(%d - 6).map(() => (seed = seed * 48271 %% 2147483647) %% 7 ? 97 + seed %% 26 : seed %% 60 ? 32 : 10));
		return e.dispatchEvent(new Event("input", {bubbles: true})) })(document.querySelector("textarea"))`, api.ServerLimits().TextBytes)
	const digest = `crypto.subtle.digest("SHA-256", new TextEncoder().encode(document.querySelector("textarea").value)).then(sum => new Uint8Array(sum).join())`
	want := eval[string](b, "%s", digest)
	eval[bool](b, `!document.querySelector("#summarize").click()`)
	b.until(`document.querySelector("#alert").textContent.includes("Your draft is safe")`)
	b.reload()
	b.until(`%s.then(sum => sum == %q)`, digest, want)
}

func TestAFailedRequestCanBeRetried(t *testing.T) {
	cases := map[string]struct {
		fail    func(http.ResponseWriter, *http.Request)
		message string
	}{
		"a proxy's error page": {
			func(w http.ResponseWriter, _ *http.Request) {
				http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
			}, "status 502",
		},
		"a lost connection": {
			func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "could not be reached",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			b := openDesk(t)
			b.failuresExpected = true
			b.summarizeExample()
			want := b.summary()
			b.intercept.Store(&c.fail)
			b.click(".choice .drop")
			b.says("#alert", c.message)
			wantEqual(t, "summary", b.summary(), want)

			b.intercept.Store(nil)
			b.click("#alert button")
			b.shows(1, `#dropped a[href="#`+want[0]+`"]`)
			b.shows(0, "#alert *")
		})
	}
}

// stall does something, and returns once the server holds the request that it
// caused. That request gets no reply; the channel closes when it is given up.
func (b *tab) stall(cause func()) <-chan struct{} {
	b.t.Helper()
	b.failuresExpected = true
	held, abandoned := make(chan struct{}), make(chan struct{})
	hold := func(_ http.ResponseWriter, r *http.Request) {
		b.intercept.Store(nil)
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server watch the connection.
		close(held)
		<-r.Context().Done()
		close(abandoned)
	}
	b.intercept.Store(&hold)
	cause()
	b.await(held, "the request")
	return abandoned
}

func (b *tab) await(done <-chan struct{}, what string) {
	b.t.Helper()
	select {
	case <-done:
	case <-time.After(patience):
		b.t.Fatal("waited in vain for " + what)
	}
}

func TestASlowReplyIsDroppedButNotItsAction(t *testing.T) {
	b := openDesk(t)
	b.summarizeExample()
	abandoned := b.stall(func() { b.click(".choice .drop") })
	b.inView("#progress span")
	b.paste("#sentences", "2")
	b.shows(2, ".choice")
	b.shows(1, "#dropped")
	b.await(abandoned, "the slow request to be given up")
}

func TestABadLengthKeepsTheResult(t *testing.T) {
	b := openDesk(t)
	b.failuresExpected = true
	b.summarizeExample()
	b.paste("#sentences", "0")
	b.says("#alert", "Sentences must be at least 1")
	b.shows(5, ".choice")
	b.inView("#article-count")
	b.paste("#sentences", "1")
	b.shows(1, ".choice")
	b.shows(0, "#alert *")
}

func TestTooMuchIsStoppedBeforeSending(t *testing.T) {
	b := openDesk(t, api.Limits{TextBytes: 1024, FileBytes: 1024, Articles: 10})
	refuse := func(http.ResponseWriter, *http.Request) { t.Error("the form was sent") }
	b.intercept.Store(&refuse)

	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{writeFile(t, "huge.txt", strings.Repeat("word ", 1<<19))}))
	b.says(".failure", "the limit is 1 KiB a file")
	text := static.Examples()[0].Text
	b.paste(box(1, "text"), text)
	b.click("#summarize")
	b.says("#alert", "the limit is 1 KiB")
	wantEqual(t, "first box", b.texts(box(1, "text")), []string{text})
}
