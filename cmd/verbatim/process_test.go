//go:build unix

package main

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is generous: it ends a test that hangs, and times nothing.
const patience = 4 * time.Minute

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// process is a running verbatim with a home folder of its own.
type process struct {
	t    testing.TB
	cmd  *exec.Cmd
	home string
	// exited is closed when cmd.ProcessState is set.
	exited chan struct{}
	// url is set for a server.
	url string
}

// launch takes NAME=value variables and then the arguments, as a shell does.
func launch(t testing.TB, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	p := &process{t: t, home: t.TempDir(), exited: make(chan struct{})}
	env := []string{asVerbatim + "=1", "HOME=" + p.home, "XDG_DATA_HOME=" + filepath.Join(p.home, "data"), "GORACE=halt_on_error=1"}
	// With a cache of its own, every server would compile the PDF engine anew.
	if cache, err := os.UserCacheDir(); err == nil {
		env = append(env, "XDG_CACHE_HOME="+cache)
	}
	for strings.Contains(args[0], "=") {
		env, args = append(env, args[0]), args[1:]
	}
	log, err := os.Create(filepath.Join(p.home, "log"))
	must(t, err)
	defer log.Close()
	p.cmd = exec.Command(self, args...)
	p.cmd.Env, p.cmd.Dir, p.cmd.Stderr = env, p.home, log
	must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // tests read the exit code
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.kill()
		if log := p.log(); t.Failed() || strings.Contains(log, "DATA RACE") {
			t.Errorf("the log of verbatim %s ends:\n%s", args[0], log[max(len(log)-4000, 0):])
		}
	})
	return p
}

func launchServer(t testing.TB, args ...string) *process {
	t.Helper()
	p := launch(t, append(args, "--addr", "127.0.0.1:0")...)
	p.url = p.awaitLog("listening")["url"].(string)
	return p
}

func (p *process) log() string {
	data, err := os.ReadFile(filepath.Join(p.home, "log"))
	must(p.t, err)
	return string(data)
}

// awaitLog returns the first log entry that has the message.
func (p *process) awaitLog(message string) (entry map[string]any) {
	p.t.Helper()
	eventually(p.t, "the log says "+message, func() bool {
		running := p.running()
		for line := range strings.Lines(p.log()) {
			if json.Unmarshal([]byte(line), &entry) == nil && entry["msg"] == message {
				return true
			}
		}
		if !running {
			p.t.Fatalf("verbatim exited before it logged %q", message)
		}
		return false
	})
	return entry
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have exited already
	<-p.exited
}

func (p *process) wantExit(code int) {
	p.t.Helper()
	eventually(p.t, "verbatim exits", func() bool { return !p.running() })
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.t.Errorf("exit code %d, want %d", got, code)
	}
}

// try sends JSON to a server. Its error is the connection's.
func (p *process) try(method, path, body string) (status int, reply string, err error) {
	request, err := http.NewRequest(method, p.url+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), err
}

func (p *process) want(status int, method, path, body string) (reply string) {
	p.t.Helper()
	got, reply, err := p.try(method, path, body)
	if err != nil || got != status {
		p.t.Fatalf("%s %s: got %d %.500s, error %v; want %d", method, path, got, reply, err, status)
	}
	return reply
}

// keyOf reads the key in the reply to a save or a job, or gives "" if it has none.
func keyOf(reply string) string {
	var named struct{ Key string }
	_ = json.Unmarshal([]byte(reply), &named)
	return named.Key
}
