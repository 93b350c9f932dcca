package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
	"github.com/verbatim-summarizer/verbatim/web"
)

// patience is how long a step may take on a busy machine.
const patience = 20 * time.Second

// tab is a browser of its own, on a server of its own.
type tab struct {
	t   testing.TB
	ctx context.Context
	url string
	// firefox is set when the tab is not Chromium's. It takes scripts, clicks and keys.
	firefox *firefox
	// intercept, when set, takes the desk's POST requests in the app's place.
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request)]
	// latency delays the answer to each POST, in nanoseconds.
	latency atomic.Int64
	// failuresExpected excuses the console's lines about failed requests.
	failuresExpected bool
}

// missing skips the test, except in CI, where nothing may be missing.
func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("browser tests need " + what)
	}
	t.Skip("browser test skipped: it needs " + what)
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, "Chromium on the PATH")
	return ""
}

// openDesk starts a server and a browser, and opens the empty desk. The test
// fails if anything reaches the console.
func openDesk(t testing.TB, limits ...api.Limits) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	b := &tab{t: t}
	b.serve(append(limits, api.ServerLimits())[0])
	ctx, cancel := context.WithTimeout(context.Background(), 12*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	b.ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b.do(chromedp.EmulateViewport(1440, 900))
	b.watchConsole()
	b.visit("/")
	return b
}

func (b *tab) serve(limits api.Limits) {
	service := api.New(limits, fetch.Config{Fetch: true, Guard: true, Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	saved, err := store.New(store.Config{Database: filepath.Join(b.t.TempDir(), "saved.db"), Retention: 30 * 24 * time.Hour})
	b.must(err)
	app := web.New(web.Config{Service: service, Store: saved})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if intercept := b.intercept.Load(); intercept != nil && r.Method == http.MethodPost {
			(*intercept)(w, r)
			return
		}
		if r.Method == http.MethodPost {
			time.Sleep(time.Duration(b.latency.Load()))
		}
		app.ServeHTTP(w, r)
	}))
	b.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		saved.Close()
		service.Close()
	})
	b.url = server.URL
}

func (b *tab) watchConsole() {
	ctx, cancel := context.WithCancel(b.ctx)
	messages := chromedp.Console(ctx)
	var seen []chromedp.ConsoleMessage
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			seen = append(seen, message)
		}
	})
	b.t.Cleanup(func() {
		cancel()
		watcher.Wait()
		for _, message := range seen {
			aboutRequest := message.Source == "network" || strings.HasPrefix(message.Text, "htmx:")
			// On a slow machine any request may be given up for a newer one.
			replaced := strings.HasPrefix(message.Text, "htmx:sendAbort") || strings.HasPrefix(message.Text, "htmx:afterRequest")
			isAdvice := message.Source == "recommendation" // such as a user name beside the API key's field
			if !replaced && !isAdvice && (!aboutRequest || !b.failuresExpected) {
				b.t.Errorf("console: %s", message)
			}
		}
	})
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.must(err)
}

func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	value, err := try[T](b, fmt.Sprintf(format, args...))
	b.must(err)
	return value
}

func try[T any](b *tab, expression string) (value T, err error) {
	if b.firefox != nil {
		err = b.firefox.send("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}, &value)
		return value, err
	}
	return chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func (b *tab) visit(path string) {
	b.t.Helper()
	if b.firefox != nil {
		b.must(b.firefox.send("WebDriver:Navigate", object{"url": b.url + path}, nil))
		return
	}
	b.do(chromedp.Navigate(b.url + path))
}

func (b *tab) reload() {
	b.t.Helper()
	eval[bool](b, `(setTimeout(() => location.reload()), document.old = true)`)
	b.until(`!document.old && document.readyState == "complete"`)
}

// subtest runs a test on an empty desk in the same browser, which is quicker than a new one.
func (b *tab) subtest(name string, test func(b *tab)) {
	outer := b.t.(*testing.T)
	outer.Run(name, func(t *testing.T) {
		b.t = t
		defer func() { b.t = outer }()
		b.latency.Store(0)
		b.intercept.Store(nil)
		b.visit("/api")
		eval[bool](b, "(sessionStorage.clear(), localStorage.clear(), true)")
		b.visit("/")
		test(b)
	})
}

func (b *tab) turnScriptsOff() {
	b.t.Helper()
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.visit("/")
}

// until waits for an expression to hold. It polls from outside the page, and so
// works across page loads and with scripts off.
func (b *tab) until(format string, args ...any) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if holds, err := try[bool](b, "Promise.resolve("+expression+").then(Boolean)"); err == nil && holds {
			return
		}
	}
	b.t.Fatalf("never true: %s\nalert: %q", expression, b.texts("#alert"))
}

// shows waits until count elements match, and no request is under way.
func (b *tab) shows(count int, selector string) {
	b.t.Helper()
	b.until(`document.readyState == "complete" && document.querySelectorAll(%q).length == %d && !document.querySelector("#progress:not([hidden])")`, selector, count)
}

// slowDown delays every answer from here on.
func (b *tab) slowDown() { b.latency.Store(int64(200 * time.Millisecond)) }

// says waits for an element to hold some text.
func (b *tab) says(selector, text string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

// inView waits for an element to be on screen, with nothing over its first line.
func (b *tab) inView(selector string) {
	b.t.Helper()
	b.until(`(e => (r => e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(e.getClientRects()[0]))(document.querySelector(%q))`, selector)
}

// aim brings the first match into view, and returns the middle of its first line.
func (b *tab) aim(selector string) [2]float64 {
	b.t.Helper()
	b.until(`document.querySelector(%q).checkVisibility()`, selector)
	eval[bool](b, `(e => { const r = e.getClientRects()[0];
		if (!e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2))) e.scrollIntoView({block: "center"});
		return true })(document.querySelector(%q))`, selector)
	b.inView(selector)
	return eval[[2]float64](b, `(r => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector(%q).getClientRects()[0])`, selector)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	at := b.aim(selector)
	if b.firefox != nil {
		b.must(b.firefox.perform("pointer", object{"type": "pointerMove", "x": int(at[0]), "y": int(at[1])},
			object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}))
		return
	}
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// keys types wherever the cursor is.
func (b *tab) keys(text string) {
	b.t.Helper()
	if b.firefox != nil {
		b.must(b.firefox.perform("key", keystrokes(strings.ReplaceAll(text, "\n", enterKey))...))
		return
	}
	b.do(chromedp.KeyEvent(strings.ReplaceAll(text, "\n", kb.Enter)))
}

// shortcut presses a letter with Ctrl.
func (b *tab) shortcut(letter string) {
	b.t.Helper()
	if b.firefox != nil {
		held := append([]object{{"type": "keyDown", "value": controlKey}}, keystrokes(letter)...)
		b.must(b.firefox.perform("key", append(held, object{"type": "keyUp", "value": controlKey})...))
		return
	}
	command := map[string]string{"a": "selectAll", "v": "paste", "z": "undo"}[letter]
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Commands: []string{command}})
}

// pasteHere pastes through the clipboard, wherever the cursor is.
func (b *tab) pasteHere(text string) {
	b.t.Helper()
	eval[bool](b, `navigator.clipboard.writeText(%q).then(() => true)`, text)
	b.shortcut("v")
}

// doubleClick lets the first click's effect show, if there is one to wait for,
// so that the second lands on whatever is under the pointer by then.
func (b *tab) doubleClick(selector string, between func()) {
	b.t.Helper()
	at := b.aim(selector)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	between()
	b.do(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
}

// press clicks a button that loads a page, and waits for that page.
func (b *tab) press(selector string) {
	b.t.Helper()
	eval[bool](b, `document.old = true`)
	b.click(selector)
	b.until(`!document.old && document.readyState == "complete"`)
}

// paste replaces the value of a field, as pasting does.
func (b *tab) paste(selector, text string) {
	b.t.Helper()
	eval[bool](b, `(e => { e.focus(); e.select(); return document.execCommand("insertText", false, %q) })(document.querySelector(%q))`, text, selector)
}

func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(%q)].map(e => e.matches("input, textarea") ? e.value : e.textContent)`, selector)
}

// summary lists the ids of the summary's sentences.
func (b *tab) summary() []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(".sentence")].map(a => a.hash.slice(1))`)
}

func (b *tab) summarizeExample() {
	b.t.Helper()
	b.click("#example")
	b.shows(5, ".choice")
}

func box(number int, field string) string {
	return fmt.Sprintf(".box:nth-child(%d) [name=%s]", number, field)
}

func wantEqual(t testing.TB, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s = %q, want %q", what, got, want)
	}
}

func writeFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// choirReport has nothing to do with the example's event.
const choirReport = `The Marlowe Street choir won first prize at the spring festival on Saturday.
Its forty singers performed a new setting of an old harvest song.
The judges praised the choir's diction and its quiet ending.
The prize will pay for a concert tour next autumn.`
