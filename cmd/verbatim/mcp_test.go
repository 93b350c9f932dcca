//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func connectAssistant(t *testing.T, args ...string) *mcp.ClientSession {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, append([]string{"mcp"}, args...)...)
	cmd.Env = []string{asVerbatim + "=1", "HOME=" + t.TempDir()}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// callTool returns a result's text and structured content, after checking whether it is an error.
func callTool(t *testing.T, session *mcp.ClientSession, tool, arguments string, fails bool) (text, structured string) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	must(t, err)
	content, err := json.Marshal(result.StructuredContent)
	must(t, err)
	if text = result.Content[0].(*mcp.TextContent).Text; result.IsError != fails {
		t.Errorf("error is %v: %s", result.IsError, text)
	}
	return text, string(content)
}

func TestAssistantTools(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<rss version="2.0"><channel><title>Post</title><item><title>Ferry back</title><guid>1</guid>
			<description>The ferry Skarvik sailed again after six weeks of repairs.</description></item></channel></rss>`))
	}))
	defer site.Close()
	database := filepath.Join(t.TempDir(), "feeds.db")
	var said strings.Builder
	if run(t.Context(), []string{"feeds", "add", "--no-pages", "--fetch-allow", "127.0.0.1", "--database", database, site.URL}, &stdio{out: &said, err: &said}) != exitOK {
		t.Fatal(said.String())
	}
	session := connectAssistant(t, "--root", "../../testdata/flood", "--database", database)
	listed, err := session.ListTools(t.Context(), nil)
	must(t, err)
	for _, tool := range listed.Tools {
		if !tool.Annotations.ReadOnlyHint || !strings.Contains(tool.Description, "cite") {
			t.Errorf("%s is not read-only, or does not say how to cite", tool.Name)
		}
	}
	if schemas, _ := json.Marshal(listed.Tools); strings.Contains(string(schemas), `"id":true`) {
		t.Error("a field has a schema that is no object")
	}
	const flood = `{"articles": [{"id": "mine", "path": "2024-01-08-wire.txt", "published": "2024-01-08"}, {"path": "2024-01-11-herald.txt", "published": "2024-01-11"}, {"text": " "}]}`
	for tool, test := range map[string]struct {
		arguments string
		text      []string
		field     string
	}{
		"summarize": {flood, []string{"killed 47 people", "[2] Brede promises new flood wall", "Warning: "}, `"id":"mine"`},
		"timeline":  {flood, []string{"8 January 2024", "killed 47 people", "Warning: "}, `"entries":[{`},
		"stories":   {flood, []string{"killed 47 people", "Warning: "}, `"stories":[{`},
		"briefing":  {`{"top": 3}`, []string{"The ferry Skarvik sailed again"}, `"stories":[{`},
	} {
		t.Run(tool, func(t *testing.T) {
			text, structured := callTool(t, session, tool, test.arguments, false)
			for _, want := range test.text {
				if !strings.Contains(text, want) {
					t.Errorf("no %q in:\n%s", want, text)
				}
			}
			if !strings.Contains(structured, test.field) || strings.Contains(structured, `"edges"`) || strings.Contains(structured, "(Meridian)") {
				t.Errorf("structured content lacks %s, or has detail or a whole text: %s", test.field, structured)
			}
		})
	}
}

func TestAssistantOutlines(t *testing.T) {
	session := connectAssistant(t, "--root", "../../testdata/documents")
	text, structured := callTool(t, session, "summarize", `{"articles": [{"path": "handbook.md"}], "outline": true}`, false)
	if !strings.Contains(text, "== Moorings ==\n\n- ") || !strings.Contains(structured, `"outline":[{`) {
		t.Errorf("no outline in:\n%s\n%s", text, structured)
	}
}

func TestAssistantRefusals(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a private address was fetched") }))
	defer site.Close()
	outside := t.TempDir()
	root, secret := filepath.Join(outside, "root"), filepath.Join(outside, "secret.txt")
	must(t, os.Mkdir(root, 0o700))
	must(t, os.WriteFile(secret, []byte("The safe opens at noon."), 0o600))
	must(t, os.Symlink("../secret.txt", filepath.Join(root, "link.txt")))
	must(t, os.WriteFile(filepath.Join(root, "big.txt"), make([]byte, 1<<20+1), 0o600))
	rooted, rootless := connectAssistant(t, "--root", root, "--max-file", "1"), connectAssistant(t)
	for name, test := range map[string]struct {
		session               *mcp.ClientSession
		tool, arguments, want string
	}{
		"a bad length":       {rooted, "summarize", `{"articles": [{"text": "Boats left."}], "sentences": 0}`, "sentences"},
		"an unknown field":   {rooted, "stories", `{"articles": [{"txt": "Boats left."}]}`, "articles[0].txt is an unknown field"},
		"a bad period":       {rooted, "briefing", `{"since": "lately"}`, "since"},
		"a path outside":     {rooted, "summarize", `{"articles": [{"path": "` + secret + `"}]}`, "outside the folders"},
		"a path that climbs": {rooted, "timeline", `{"articles": [{"text": "Boats left."}], "known": [{"path": "../secret.txt"}]}`, "known[0].path"},
		"a link that leaves": {rooted, "summarize", `{"articles": [{"path": "link.txt"}]}`, "escapes"},
		"a list of paths":    {rooted, "summarize", `{"articles": [{"path": ["a.txt", "b.txt"]}]}`, "articles[0].path must be a string"},
		"a folder":           {rooted, "summarize", `{"articles": [{"path": "."}]}`, "not a file"},
		"a file too large":   {rooted, "summarize", `{"articles": [{"path": "big.txt"}]}`, "limit"},
		"no root":            {rootless, "summarize", `{"articles": [{"path": "` + secret + `"}]}`, "--root"},
		"a private address":  {rootless, "summarize", `{"articles": [{"url": "` + site.URL + `"}]}`, "private"},
	} {
		t.Run(name, func(t *testing.T) {
			if text, _ := callTool(t, test.session, test.tool, test.arguments, true); !strings.Contains(text, test.want) {
				t.Errorf("%q does not name %q", text, test.want)
			}
		})
	}
}

func TestAssistantCancels(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dropped := make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(dropped)
	}))
	defer site.Close()
	session := connectAssistant(t, "--fetch-allow", "127.0.0.1", "--timeout", "1h")
	arguments := json.RawMessage(`{"articles": [{"url": "` + site.URL + `"}]}`)
	if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "summarize", Arguments: arguments}); !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v", err)
	}
	select {
	case <-dropped:
	case <-time.After(15 * time.Second): // short of the fetch's own time limit
		t.Fatal("the fetch went on")
	}
	if text, _ := callTool(t, session, "summarize", `{"articles": [{"text": "The boats left at noon."}]}`, false); !strings.Contains(text, "boats left") {
		t.Errorf("afterwards: %s", text)
	}
}
