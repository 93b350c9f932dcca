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
type firefox struct{ *bufio.ReadWriter }

type object = map[string]any

// WebDriver's codes for keys.
const (
	enterKey   = "\uE006"
	controlKey = "\uE009"
	leftKey    = "\uE012"
)

const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("dom.events.testing.asyncClipboard", true);`

// openFirefox is openDesk in Firefox.
func openFirefox(t *testing.T) *tab {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		if path, err = exec.LookPath("firefox"); err != nil {
			missing(t, "Firefox on the PATH")
		}
	}
	b, profile := &tab{t: t}, t.TempDir()
	b.serve(api.ServerLimits())
	b.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	browser := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile)
	b.must(browser.Start())
	t.Cleanup(func() {
		_ = browser.Process.Kill() // It has quit by now, unless the test failed.
		_ = browser.Wait()
	})
	var port []byte
	for deadline := time.Now().Add(6 * patience); len(port) == 0 && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	b.must(err)
	b.must(connection.SetDeadline(time.Now().Add(12 * patience)))
	b.firefox = &firefox{bufio.NewReadWriter(bufio.NewReader(connection), bufio.NewWriter(connection))}
	_, err = b.firefox.receive() // The greeting.
	b.must(err)
	b.must(b.firefox.send("WebDriver:NewSession", object{}, nil))
	t.Cleanup(func() {
		if b.firefox.send("Marionette:Quit", object{}, nil) == nil {
			_ = browser.Wait()
		}
		_ = connection.Close()
	})
	b.visit("/")
	return b
}

func (f *firefox) receive() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(f, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f, message)
	return message, err
}

// send runs a command, and decodes its result into value unless that is nil.
func (f *firefox) send(command string, parameters object, value any) error {
	message, err := json.Marshal([]any{0, 1, command, parameters})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(f, "%d:%s", len(message), message) // Flush reports a failure.
	if err := f.Flush(); err != nil {
		return err
	}
	if message, err = f.receive(); err != nil {
		return err
	}
	// A reply is its kind, its number, an error and a result.
	reply := [4]any{3: &struct{ Value any }{value}}
	if err := json.Unmarshal(message, &reply); err != nil || reply[2] == nil {
		return err
	}
	return fmt.Errorf("%s %v: %v", command, parameters, reply[2])
}

// perform acts with the "key" or "pointer" device.
func (f *firefox) perform(device string, actions ...object) error {
	return f.send("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func keystrokes(text string) (actions []object) {
	for _, key := range text {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return actions
}

// inBoth runs a test in Chromium and in Firefox.
func inBoth(t *testing.T, test func(b *tab)) {
	t.Run("Chromium", func(t *testing.T) {
		b := openDesk(t)
		b.allowClipboard()
		test(b)
	})
	t.Run("Firefox", func(t *testing.T) { test(openFirefox(t)) })
}

func TestTheMainPathInFirefox(t *testing.T) {
	b := openFirefox(t)
	b.paste(box(1, "text"), "A barge struck the Kelder swing bridge.")
	for _, id := range eval[map[string]string](b, `document.querySelector("#files")`) {
		b.must(b.firefox.send("WebDriver:ElementSendKeys", object{"id": id, "text": writeFile(t, "wire.txt", static.Examples()[0].Text)}, nil))
	}
	b.paste("#links", newSite(t).URL+"/good")
	b.summarize()
	b.shows(3, ".source")
	b.says("#source-2", "wire.txt")
	b.click(".sentence")
	b.shows(1, "mark.current")
	b.click(".drop")
	b.shows(1, "#dropped")
	eval[bool](b, `!document.querySelector("#sentences-slider").focus()`)
	b.keys(leftKey + leftKey)
	b.shows(3, ".choice")
	b.click("#copy")
	b.says("#copy", "Copied")
	b.save()

	b.reload()
	b.shows(1, "#dropped")
	b.click("#saves summary")
	b.press("#saves a")
	b.says(".saved-bar", "Saved summary")
	b.shows(3, ".choice")
}
