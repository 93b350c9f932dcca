package web

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
	"github.com/verbatim-summarizer/verbatim/static"
)

// pageRig sends forms to the app as a browser without scripts does.
type pageRig struct {
	t     testing.TB
	app   http.Handler
	store *store.Store
}

func newPageRig(t testing.TB, limits api.Limits) pageRig {
	t.Helper()
	service := api.New(limits, fetch.Config{Fetch: true})
	saved, err := store.New(store.Config{Database: filepath.Join(t.TempDir(), "saved.db")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		saved.Close()
		service.Close()
	})
	return pageRig{t, New(Config{Service: service, Store: saved}), saved}
}

func exampleForm() url.Values {
	form := url.Values{}
	for _, example := range static.Examples() {
		form.Add("text", example.Text)
	}
	return form
}

func encodedPost(path string, form url.Values) *http.Request {
	request := httptest.NewRequest(http.MethodPost, path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return request
}

// multipartPost ignores write errors, since a buffer has none.
func multipartPost(path string, form url.Values, files ...api.File) *http.Request {
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	for name, values := range form {
		for _, value := range values {
			_ = writer.WriteField(name, strings.ReplaceAll(value, "\n", "\r\n"))
		}
	}
	for _, file := range files {
		part, _ := writer.CreateFormFile("file", file.Name)
		_, _ = part.Write(file.Data)
	}
	_ = writer.Close()
	request := httptest.NewRequest(http.MethodPost, path, &body)
	request.Header.Set("Content-Type", writer.FormDataContentType())
	return request
}

func byHtmx(request *http.Request) *http.Request {
	request.Header.Set("HX-Request", "true")
	return request
}

func (r pageRig) send(request *http.Request) shownPage {
	r.t.Helper()
	reply := httptest.NewRecorder()
	r.app.ServeHTTP(reply, request)
	root, err := html.Parse(bytes.NewReader(reply.Body.Bytes()))
	if err != nil {
		r.t.Fatal(err)
	}
	return shownPage{r, reply, root}
}

func (r pageRig) get(path string) shownPage {
	r.t.Helper()
	return r.send(httptest.NewRequest(http.MethodGet, path, nil))
}

func (r pageRig) post(form url.Values, files ...api.File) shownPage {
	r.t.Helper()
	return r.send(multipartPost("/summary", form, files...))
}

// shownPage is a reply, parsed.
type shownPage struct {
	rig pageRig
	*httptest.ResponseRecorder
	root *html.Node
}

func (p shownPage) find(selector string) []*html.Node {
	return cascadia.MustCompile(selector).MatchAll(p.root)
}

func (p shownPage) texts(selector string) []string {
	var texts []string
	for _, node := range p.find(selector) {
		texts = append(texts, nodeText(node))
	}
	return texts
}

func (p shownPage) attributes(selector, name string) []string {
	var values []string
	for _, node := range p.find(selector) {
		values = append(values, nodeAttribute(node, name))
	}
	return values
}

func (p shownPage) summary() []string {
	ids := p.attributes(".sentence", "href")
	for i, href := range ids {
		ids[i] = strings.TrimPrefix(href, "#")
	}
	return ids
}

// form returns the fields that a browser would send from the page.
func (p shownPage) form() url.Values {
	form := url.Values{}
	const sent = "#desk input[name]:not([type=file], [type=checkbox], [type=radio]), #desk input[name][checked]"
	for _, input := range p.find(sent) {
		form.Add(nodeAttribute(input, "name"), nodeAttribute(input, "value"))
	}
	for _, area := range p.find("#desk textarea") {
		form.Add(nodeAttribute(area, "name"), nodeText(area))
	}
	for _, option := range p.find("#desk option[selected]") {
		form.Add(nodeAttribute(option.Parent, "name"), nodeAttribute(option, "value"))
	}
	return form
}

// press sends the page's form by the first button that matches.
func (p shownPage) press(selector string) shownPage {
	p.rig.t.Helper()
	actions := p.attributes(selector, "value")
	if len(actions) == 0 {
		p.rig.t.Fatalf("no button matches %s", selector)
	}
	form := p.form()
	form.Set("do", actions[0])
	return p.rig.post(form)
}

func (p shownPage) wantStatus(want int) shownPage {
	p.rig.t.Helper()
	if p.Code != want {
		p.rig.t.Fatalf("status = %d, want %d: %q", p.Code, want, p.texts(".problem, .prose"))
	}
	return p
}

func (p shownPage) wantTexts(selector string, want ...string) {
	p.rig.t.Helper()
	if got := p.texts(selector); !slices.Equal(got, want) {
		p.rig.t.Errorf("%s = %q, want %q", selector, got, want)
	}
}

// wantOne checks that just one element matches, and that it holds some text.
func (p shownPage) wantOne(selector, text string) {
	p.rig.t.Helper()
	if got := p.texts(selector); len(got) != 1 || !strings.Contains(got[0], text) {
		p.rig.t.Errorf("%s = %q, want one with %q", selector, got, text)
	}
}

func nodeText(node *html.Node) string {
	var text strings.Builder
	for descendant := range node.Descendants() {
		if descendant.Type == html.TextNode {
			text.WriteString(descendant.Data)
		}
	}
	return text.String()
}

func nodeAttribute(node *html.Node, name string) string {
	if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return node.Attr[i].Val
	}
	return ""
}
