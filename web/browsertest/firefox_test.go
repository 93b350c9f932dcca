package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/static"
)

// firefox drives the browser by its Marionette protocol: WebDriver's commands as
// JSON, each after its length and a colon.
type firefox struct {
	*tab
	connection *bufio.ReadWriter
}

func openFirefox(t *testing.T) firefox {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		if path, err = exec.LookPath("firefox"); err != nil {
			t.Skip("browser test skipped: it needs Firefox on the PATH")
		}
	}
	f, profile := firefox{tab: &tab{t: t}}, t.TempDir()
	f.serve(api.ServerLimits())
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o600))
	browser := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile)
	f.must(browser.Start())
	t.Cleanup(func() {
		_ = browser.Process.Kill() // It has quit by now, unless the test failed.
		_ = browser.Wait()
	})
	var port []byte
	for deadline := time.Now().Add(6 * patience); len(port) == 0 && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	f.must(err)
	f.must(connection.SetDeadline(time.Now().Add(12 * patience)))
	f.connection = bufio.NewReadWriter(bufio.NewReader(connection), bufio.NewWriter(connection))
	f.receive() // The greeting.
	f.send("WebDriver:NewSession", map[string]any{})
	t.Cleanup(func() {
		f.send("Marionette:Quit", map[string]any{})
		_ = browser.Wait()
		_ = connection.Close()
	})
	f.send("WebDriver:Navigate", map[string]any{"url": f.url})
	return f
}

func (f firefox) receive() []byte {
	var length int
	_, err := fmt.Fscanf(f.connection, "%d:", &length)
	f.must(err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.connection, message)
	f.must(err)
	return message
}

func (f firefox) send(command string, parameters map[string]any) any {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, command, parameters})
	f.must(err)
	_, _ = fmt.Fprintf(f.connection, "%d:%s", len(message), message) // Flush reports a failure.
	f.must(f.connection.Flush())
	var reply [4]any // its kind, its number, an error and a result
	f.must(json.Unmarshal(f.receive(), &reply))
	if reply[2] != nil {
		f.t.Fatalf("%s %v: %v", command, parameters, reply[2])
	}
	result, _ := reply[3].(map[string]any)
	return result["value"]
}

// find waits for an element, with no request under way, and returns its reference.
func (f firefox) find(selector, text string) any {
	f.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		found, _ := f.send("WebDriver:ExecuteScript", map[string]any{"args": []string{selector, text}, "script": `return !document.querySelector("#progress:not([hidden])") &&
			[...document.querySelectorAll(arguments[0])].find(e => e.textContent.includes(arguments[1]))`}).(map[string]any)
		for _, reference := range found {
			return reference
		}
	}
	f.t.Fatalf("no %s with %q", selector, text)
	return nil
}

func TestTheMainPathInFirefox(t *testing.T) {
	f := openFirefox(t)
	click := func(selector string) { f.send("WebDriver:ElementClick", map[string]any{"id": f.find(selector, "")}) }
	enter := func(selector, text string) {
		f.send("WebDriver:ElementSendKeys", map[string]any{"id": f.find(selector, ""), "text": text})
	}
	enter(box(1, "text"), "A barge struck the Kelder swing bridge.")
	enter("#files", writeFile(t, "wire.txt", static.Examples()[0].Text))
	enter("#links", newSite(t).URL+"/good")
	click("#summarize")
	f.find("#source-2", "wire.txt")
	f.find("#source-3", "choir")
	click(".sentence")
	f.find("mark.current", "")
	click(".drop")
	f.find("#dropped", "")
	enter("#sentences-slider", "\uE012\uE012") // The left arrow, twice.
	f.find("#headline", "3 sentences")
	click("#copy")
	f.find("#copy", "Copied")
	click("#save")
	f.find("#saved-link", "/s/")

	f.send("WebDriver:Refresh", map[string]any{})
	f.find("#dropped", "")
	click("#saves summary")
	click("#saves a")
	f.find(".saved-bar", "Saved summary")
	f.find("#headline", "3 sentences")
}
