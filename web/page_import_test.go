package web

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

const ferryPage = `<!doctype html><title>Ferry sails</title><article><h2>A calm crossing for all on board.</h2>
<p>The ferry sailed at dawn with forty passengers, two vans and the post for the outer islands.</p>
<p>It reached the pier at noon, an hour late, because fog had closed the northern channel.</p></article>`

func TestALinkIsFetchedOnceWhereverItIsPasted(t *testing.T) {
	var fetches atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		_, _ = io.WriteString(w, ferryPage)
	}))
	defer site.Close()
	for name, form := range map[string]url.Values{
		"in the list of links":    {"text": {"", ""}, "links": {"\n " + site.URL + " \n"}},
		"in a text box":           {"text": {site.URL + "\n"}},
		"over a link that failed": {"text": {site.URL}, "url": {site.URL + "/wrong"}, "failure": {"It failed."}},
		"in a box's link":         {"text": {""}, "url": {site.URL}},
	} {
		t.Run(name, func(t *testing.T) {
			fetches.Store(0)
			page := newPageRig(t, api.ServerLimits()).post(form).press("#summarize").wantStatus(http.StatusOK)
			page.wantOne("#boxes textarea", "The ferry sailed at dawn")
			page.wantOne(`#result .left-out:contains("calm crossing") .tag`, "heading")
			if link := page.attributes(".evidence .original", "href")[0]; !strings.HasPrefix(link, site.URL+"#:~:text=The%20ferry") {
				t.Errorf("link to the original = %q", link)
			}
			if got := fetches.Load(); got != 1 {
				t.Errorf("fetched %d times", got)
			}
		})
	}
}

func TestADeadLinkWarnsUntilARetrySucceeds(t *testing.T) {
	var up atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !up.Load() {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = io.WriteString(w, ferryPage)
	}))
	defer site.Close()
	form := exampleForm()
	form.Set("links", site.URL)
	page := newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK)
	up.Store(true)
	page = page.press("#summarize")
	page.wantOne(`.notice:contains("403")`, site.URL)
	page = page.press(".failure:not([hidden]) button")
	page.wantTexts(`.notice:contains("403")`)
	page.wantOne("#source-4", "The ferry sailed at dawn")
}

func TestABadFileFailsAlone(t *testing.T) {
	good := api.File{Name: "ferry.txt", Data: []byte("The ferry sailed at dawn.\r\nIt reached the pier at noon.")}
	for name, c := range map[string]struct {
		data  string
		cause string
	}{
		"an image":             {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "image"},
		"empty":                {"", "bad.bin could not be read"},
		"past the file limit":  {strings.Repeat("word ", 2000), "8192 bytes"},
		"past the text's room": {strings.Repeat("word ", 1000), "4096 bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			rig := newPageRig(t, api.Limits{TextBytes: 4096, FileBytes: 8192, Articles: 10})
			bad := api.File{Name: "bad.bin", Data: []byte(c.data)}
			page := rig.post(url.Values{"sentences": {"2"}}, bad, good).wantStatus(http.StatusOK)
			page.wantTexts(".sentence", "The ferry sailed at dawn.", "It reached the pier at noon.")
			page.wantOne(`#result .notice:contains("bad.bin")`, c.cause)
			rig.post(nil, bad).wantStatus(http.StatusUnprocessableEntity).wantOne("#alert", c.cause)
		})
	}
}

func TestAFilePastTheLimitErasesNoFieldAfterIt(t *testing.T) {
	var body bytes.Buffer // A buffer takes every write.
	writer := multipart.NewWriter(&body)
	_ = writer.WriteField("text", "The ferry sailed at dawn.")
	part, _ := writer.CreateFormFile("file", "huge.txt")
	_, _ = part.Write(bytes.Repeat([]byte("word "), 1<<20))
	_ = writer.WriteField("query", "ferry")
	_ = writer.WriteField("sentences", "1")
	_ = writer.Close()
	request := httptest.NewRequest(http.MethodPost, "/summary", &body)
	request.Header.Set("Content-Type", writer.FormDataContentType())
	page := newPageRig(t, api.Limits{TextBytes: 4096, FileBytes: 4096, Articles: 10}).send(request).wantStatus(http.StatusOK)
	page.wantOne("#result .notice", "huge.txt could not be read: it is larger than the limit")
	if form := page.form(); form.Get("query") != "ferry" || form.Get("sentences") != "1" {
		t.Errorf("the focus came back as %q and the length as %q", form.Get("query"), form.Get("sentences"))
	}
}

func TestALinkPastedOverAnImportKeepsOnlyTheTypedDetails(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, map[string]string{
			"/dated": strings.Replace(ferryPage, "<title>Ferry sails", `<meta property="article:published_time" content="2019-11-20T04:31:13-06:00"><title>Older news`, 1),
			"/plain": "The choir won first prize.",
		}[r.URL.Path])
	}))
	defer site.Close()
	rig := newPageRig(t, api.ServerLimits())
	page := rig.post(url.Values{"text": {site.URL + "/dated"}, "source": {"My paper"}})
	form := page.form()
	if shown := form.Get("published"); shown != "2019-11-20" {
		t.Errorf("the date shows as %q", shown)
	}
	saved := strings.Replace(page.press("#save").texts("#saved-link")[0], "/s/", "/api/v1/saved/", 1)
	rig.get(saved).wantOne("body", `"published":"2019-11-20T04:31:13-06:00"`)

	form.Set("text", site.URL+"/plain")
	form = rig.post(form).form()
	if got := form.Get("title") + "|" + form.Get("source") + "|" + form.Get("published"); got != "|My paper|" {
		t.Errorf("the details are %q", got)
	}
}

func TestAnAssumedEncodingIsToldAfterAnImport(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	const notice = `.notice:contains("Windows-1252")`
	page := rig.post(nil, api.File{Name: "ferry.txt", Data: []byte("The ferry left \xA3\xF3d\x9F on Monday.")})
	page.press("#summarize").wantOne(notice, "save it as UTF-8")
	rig.post(nil, api.File{Name: "ferry.txt", Data: []byte("The ferry left Łódź on Monday.")}).wantTexts(notice)
}
