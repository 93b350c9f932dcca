package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// asVerbatim makes the test binary run as the command, so that tests can signal
// a real process, and the race detector covers it.
const asVerbatim = "RUN_AS_VERBATIM"

const ferryDir = "../../internal/ingest/testdata"

func TestMain(m *testing.M) {
	if os.Getenv(asVerbatim) != "" {
		main()
	}
	testscript.Main(m, map[string]func(){"verbatim": main})
}

// TestScripts gives each script the fixtures in $FILES, served too at $SITE.
func TestScripts(t *testing.T) {
	files, err := filepath.Abs(ferryDir)
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(http.FileServer(http.Dir(files)))
	t.Cleanup(site.Close)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("FILES", files)
			env.Setenv("SITE", site.URL)
			return nil
		},
	})
}

func runCommand(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	code = run(t.Context(), args, &stdio{in: strings.NewReader(stdin), out: &out, err: &errOut})
	return code, out.String(), errOut.String()
}

func replyOf(t *testing.T, stdin string, args ...string) api.Reply {
	t.Helper()
	code, stdout, stderr := runCommand(t, stdin, args...)
	var reply api.Reply
	if err := json.Unmarshal([]byte(stdout), &reply); code != exitOK || err != nil {
		t.Fatalf("exit %d, %v: %s", code, err, stderr)
	}
	return reply
}

func ferryText(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(ferryDir, "ferry.txt"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func requestLine(t testing.TB, req api.Request) string {
	t.Helper()
	line, err := json.Marshal(req)
	if err != nil {
		t.Fatal(err)
	}
	return string(line) + "\n"
}

func TestExitCodes(t *testing.T) {
	const text = "The ferry sailed again on Monday after the repairs."
	for name, test := range map[string]struct {
		args, stdin string
		code        int
		says        string
	}{
		"help":                  {"--help", "", exitOK, "Usage: verbatim"},
		"a command's help":      {"batch --help", "", exitOK, "--workers"},
		"version":               {"--version", "", exitOK, "verbatim "},
		"a warning":             {"summarize", text, exitOK, "warning:"},
		"no command":            {"", "", exitUsage, "summarize"},
		"an unknown flag":       {"summarize --shorter", text, exitUsage, "--shorter"},
		"two lengths":           {"summarize --words 9 --sentences 1", text, exitUsage, "--words"},
		"a length of zero":      {"summarize --sentences 0", text, exitUsage, "--sentences must be at least 1"},
		"too high a percentage": {"summarize --percent 101", text, exitUsage, "--percent"},
		"a pin that is not":     {"summarize --pin a7s7", text, exitUsage, "--pin"},
		"an unknown format":     {"stories --format pdf", text, exitUsage, "--format"},
		"a limit of zero":       {"summarize --max-text 0", text, exitUsage, "--max-text"},
		"no workers":            {"batch --workers 0 -", "", exitUsage, "--workers"},
		"empty input":           {"summarize", "", exitFailure, "standard input could not be read: it is empty"},
		"a missing file":        {"summarize absent.txt", "", exitFailure, "absent.txt could not be read"},
		"a missing batch file":  {"batch absent.jsonl", "", exitFailure, "absent.jsonl"},
		"a bad line":            {"batch -", "{\n", exitFailure, "1 of 1 lines failed"},
	} {
		t.Run(name, func(t *testing.T) {
			code, stdout, stderr := runCommand(t, test.stdin, strings.Fields(test.args)...)
			if code != test.code || !strings.Contains(stdout+stderr, test.says) {
				t.Errorf("exit %d, want %d and %q in:\n%s%s", code, test.code, test.says, stdout, stderr)
			}
		})
	}
}

func TestTextFileAndJSONTextAgree(t *testing.T) {
	text := strings.ReplaceAll(ferryText(t), "\n", "\r\n")
	path := filepath.Join(t.TempDir(), "ferry.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file := replyOf(t, "", "summarize", "--format", "json", path)
	sent := replyOf(t, requestLine(t, api.Request{Articles: []api.Article{{Text: text}}, Detail: true}), "batch", "-")
	if len(file.Summary) != 5 || !reflect.DeepEqual(file.Summary, sent.Summary) {
		t.Errorf("summary of the file:\n%v\nof its text:\n%v", file.Summary, sent.Summary)
	}
	if !reflect.DeepEqual(file.Articles[0].Sentences, sent.Articles[0].Sentences) || file.Articles[0].Text != text {
		t.Error("the file's sentences or text differ from those of its text")
	}
}

func TestEveryFormatGivesTheSameSummary(t *testing.T) {
	summary := func(t *testing.T, name string) (sentences []string) {
		for _, choice := range replyOf(t, "", "summarize", "--format", "json", "--sentences", "3", filepath.Join(ferryDir, name)).Summary {
			sentences = append(sentences, choice.ID+" "+choice.Text)
		}
		return sentences
	}
	want := summary(t, "ferry.txt")
	for _, name := range []string{"ferry.md", "ferry.html", "ferry.docx", "ferry.pdf"} {
		t.Run(name, func(t *testing.T) {
			if got := summary(t, name); len(got) != 3 || !reflect.DeepEqual(got, want) {
				t.Errorf("summary = %q\nwant %q", got, want)
			}
		})
	}
}

func TestAPDFIsCitedByPage(t *testing.T) {
	var pages []int
	for _, choice := range replyOf(t, "", "summarize", "--format", "json", "--percent", "100", filepath.Join(ferryDir, "ferry.pdf")).Summary {
		pages = append(pages, choice.Page)
	}
	if want := []int{1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2}; !reflect.DeepEqual(pages, want) {
		t.Errorf("pages = %v, want %v", pages, want)
	}
}

// endless is input with no end. It counts what was taken from it.
type endless struct{ taken int }

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = 'a'
	}
	e.taken += len(p)
	return len(p), nil
}

func TestInputPastTheLimitIsNotReadOn(t *testing.T) {
	var stderr bytes.Buffer
	stdin := new(endless)
	code := run(t.Context(), []string{"summarize", "--max-text", "1"}, &stdio{in: stdin, out: io.Discard, err: &stderr})
	if code != exitFailure || stdin.taken > 1<<20+1 || !strings.Contains(stderr.String(), "limit of 1 MiB; --max-text raises it") {
		t.Errorf("exit %d after %d bytes: %s", code, stdin.taken, &stderr)
	}
}

func TestSignalEndsAWaitForInput(t *testing.T) {
	for _, command := range []string{"summarize", "batch"} {
		t.Run(command, func(t *testing.T) {
			stdin, feed := io.Pipe()
			defer feed.Close()
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				_, _ = io.WriteString(feed, "Half a line") // returns once the command reads
				cancel()
			}()
			var stderr bytes.Buffer
			if code := run(ctx, []string{command, "-"}, &stdio{in: stdin, out: io.Discard, err: &stderr}); code != exitFailure || !strings.Contains(stderr.String(), "interrupted") {
				t.Errorf("exit %d: %s", code, &stderr)
			}
		})
	}
}
