package api_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

const (
	ferry = "The ferry sailed again on Monday after eleven weeks of repairs. Fares are frozen until the end of the year."
	pump  = "Investigators found that a steering pump had failed on the ferry. The harbour board has ordered a spare."
)

func newService(t *testing.T, limits api.Limits) *api.Service {
	t.Helper()
	service := api.New(limits, fetch.Config{Fetch: true})
	t.Cleanup(service.Close)
	return service
}

func mustSummarize(t *testing.T, req api.Request) *api.Reply {
	t.Helper()
	reply, err := newService(t, api.ServerLimits()).Summarize(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func file(name, content string) api.Article {
	return api.Article{File: &api.File{Name: name, Data: []byte(content)}}
}

func TestRefusals(t *testing.T) {
	one := []api.Article{{Text: ferry}}
	with := func(article api.Article) api.Request { return api.Request{Articles: []api.Article{article}} }
	badPages := fault{422, "invalid_value", "articles[0].pages", "offsets into text"}
	service := newService(t, api.Limits{TextBytes: 200, FileBytes: 300, Articles: 3})
	for name, test := range map[string]struct {
		req  api.Request
		want fault
	}{
		"no articles":          {api.Request{}, fault{422, "no_text", "articles", "at least one"}},
		"empty articles":       {api.Request{Articles: []api.Article{{}, {Text: " "}}}, fault{422, "no_text", "articles", "no text"}},
		"only known text":      {api.Request{Articles: []api.Article{{}}, Known: one}, fault{422, "no_text", "articles", "no text"}},
		"zero sentences":       {api.Request{Articles: one, Sentences: new(0)}, fault{422, "invalid_value", "sentences", "at least 1"}},
		"negative words":       {api.Request{Articles: one, Words: new(-1)}, fault{422, "invalid_value", "words", "at least 1"}},
		"zero percent":         {api.Request{Articles: one, Percent: new(0.0)}, fault{422, "invalid_value", "percent", "above 0"}},
		"a pin that is not":    {api.Request{Articles: one, Pin: []string{"a5s1"}}, fault{422, "invalid_value", "pin", "a5s1"}},
		"an object for an id":  {api.Request{Articles: one, ID: map[string]any{}}, fault{422, "invalid_value", "id", "string or a number"}},
		"text and HTML":        {api.Request{Articles: []api.Article{{Text: "a", HTML: "b"}}}, fault{422, "invalid_value", "articles[0]", "both"}},
		"more, but no outline": {api.Request{Articles: one, More: []string{"a1s1"}}, fault{422, "invalid_value", "more", "needs outline"}},
		"too long a more":      {api.Request{Articles: one, Outline: true, More: []string{ferry, ferry}}, fault{413, "too_large", "more", "200 bytes"}},
		"a level too many":     {with(api.Article{Levels: []int{1}}), fault{422, "invalid_value", "articles[0].heading_levels", "for each"}},
		"a negative level":     {with(api.Article{Headings: []string{"Go"}, Levels: []int{-1}}), fault{422, "invalid_value", "articles[0].heading_levels", "highest"}},
		"pages out of order":   {with(api.Article{Text: ferry, Pages: []int{9, 0}}), badPages},
		"a negative page":      {with(api.Article{Text: ferry, Pages: []int{-1}}), badPages},
		"pages in bytes":       {with(api.Article{Text: "паром", Pages: []int{0, 6}}), badPages},
		"pages with no text":   {with(api.Article{HTML: ferry, Pages: []int{0}}), badPages},
		"too many pages":       {with(api.Article{Text: ferry, Pages: make([]int, 20)}), fault{413, "too_large", "articles", "200 bytes"}},
		"an ambiguous date": {api.Request{Articles: one, Known: []api.Article{{Text: "a", Published: "01/02/2024"}}},
			fault{422, "invalid_value", "known[0].published", "2011-05-10"}},
		"nothing readable": {api.Request{Articles: []api.Article{file("a.rtf", `{\rtf1}`)}}, fault{422, "unreadable", "articles[0]", "a.rtf could not be read: it is an RTF"}},
		"too many":         {api.Request{Articles: make([]api.Article, 2), Known: make([]api.Article, 2)}, fault{413, "too_large", "articles", "limit is 3"}},
		"too much text":    {api.Request{Articles: one, Known: one}, fault{413, "too_large", "articles", "200 bytes"}},
		"too long a title": {api.Request{Articles: []api.Article{{Text: ferry, Title: ferry}}}, fault{413, "too_large", "articles", "200 bytes"}},
		"too long a query": {api.Request{Articles: one, Query: ferry + ferry}, fault{413, "too_large", "query", "200 bytes"}},
		"too much in files": {api.Request{Articles: []api.Article{file("a.txt", ferry), file("b.txt", ferry)}},
			fault{413, "too_large", "articles", "200 bytes"}},
		"too large a file": {api.Request{Articles: []api.Article{file("a.txt", strings.Repeat(ferry, 3))}}, fault{413, "too_large", "articles[0]", "a.txt"}},
		"too much HTML":    {api.Request{Articles: []api.Article{{HTML: strings.Repeat("<p>", 101)}}}, fault{413, "too_large", "articles[0].html", "300 bytes"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := service.Summarize(t.Context(), test.req)
			wantFault(t, err, test.want)
			_, err = service.Stories(t.Context(), test.req)
			if test.want.field != "pin" {
				wantFault(t, err, test.want)
			}
		})
	}
}

func TestOffsetsCountCodePoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"ferry", "café", "паром", "渡し船", "🚢", "e\u0301te\u0301", "sails.", "Again.\r\n", "\xFF"}
	var text strings.Builder
	for range 2000 {
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	reply := mustSummarize(t, api.Request{Articles: []api.Article{{Text: ferry}, {Text: text.String()}}, Detail: true})
	points, sentences := []rune(text.String()), reply.Articles[1].Sentences
	if len(sentences) < 20 {
		t.Fatalf("only %d sentences", len(sentences))
	}
	for _, sentence := range sentences {
		if span := string(points[sentence.Start:sentence.End]); !slices.Equal(strings.Fields(span), strings.Fields(sentence.Text)) {
			t.Fatalf("%s spans %q and reads %q", sentence.ID, span, sentence.Text)
		}
	}
}

func TestFailureIsLocal(t *testing.T) {
	reply := mustSummarize(t, api.Request{Sentences: new(1), Articles: []api.Article{
		{File: &api.File{Name: "a.txt", Err: errors.New("permission denied")}},
		{HTML: "<title>Ferry is back</title><p>" + ferry + "</p>", Source: "Courier"},
	}})
	want := []api.Warning{{Code: "unreadable_article", Message: "a.txt could not be read: permission denied."}}
	if !slices.Equal(reply.Warnings, want) || reply.Articles[0].Error != "permission denied" {
		t.Errorf("warnings %v, error %q", reply.Warnings, reply.Articles[0].Error)
	}
	if page := reply.Articles[1]; reply.Summary[0].Article != 1 || page.Text != ferry || page.Title != "Ferry is back" || page.Source != "Courier" {
		t.Errorf("summary %+v of %+v", reply.Summary, page)
	}
}

func TestDamagedCharactersRaiseAWarning(t *testing.T) {
	for name, test := range map[string]struct {
		charset, text string
		warns         bool
	}{
		"Windows-1252 labelled UTF-8": {"utf-8", "The caf\xE9 is open.", true},
		"an accent decoded twice":     {"utf-8", "The cafÃ© is open.", true},
		"a quote decoded twice":       {"utf-8", "Itâ€™s open again.", true},
		"UTF-8 labelled Latin-1":      {"iso-8859-1", "It’s open again.", false},
		"capitals that are sound":     {"utf-8", "Ele disse «AMANHÃ» em SÃO PAULO.", false},
	} {
		t.Run(name, func(t *testing.T) {
			page := file("a.html", "<html><meta charset="+test.charset+"><p>"+test.text+"</p>")
			warnings := mustSummarize(t, api.Request{Articles: []api.Article{page}}).Warnings
			if slices.ContainsFunc(warnings, func(w api.Warning) bool { return w.Code == "damaged_characters" }) != test.warns {
				t.Errorf("warnings = %v", warnings)
			}
		})
	}
}

func TestAssumedEncodingRaisesAWarning(t *testing.T) {
	for text, want := range map[string]bool{"The ferry left \xA3\xF3d\x9F on Monday.": true, "The ferry left Łódź on Monday.": false} {
		warnings := mustSummarize(t, api.Request{Articles: []api.Article{file("a.txt", text)}}).Warnings
		if slices.ContainsFunc(warnings, func(w api.Warning) bool { return w.Code == "assumed_encoding" }) != want {
			t.Errorf("%q: warnings = %v", text, warnings)
		}
	}
}

func TestKnownArticlesStayOutOfTheReply(t *testing.T) {
	req := api.Request{Articles: []api.Article{{Text: ferry}, {Text: pump}}, Known: []api.Article{{Text: ferry}}}
	reply := mustSummarize(t, req)
	stories, err := newService(t, api.ServerLimits()).Stories(t.Context(), req)
	if err != nil || len(reply.Articles) != 2 || len(stories.Articles) != 2 {
		t.Fatalf("reply %+v, stories %+v, error %v", reply, stories, err)
	}
	var named []int
	for _, story := range stories.Stories {
		named = append(named, story.Articles...)
	}
	for _, choice := range reply.Summary {
		for _, span := range append(choice.Also, choice.Span) {
			named = append(named, span.Article)
		}
	}
	for _, source := range reply.Articles {
		if source.CopyOf != nil {
			named = append(named, *source.CopyOf)
		}
	}
	if slices.Max(named) != 1 {
		t.Errorf("the replies name articles %v", named)
	}
}

func TestLinksAreFetchedTogether(t *testing.T) {
	const links = 3
	var arrived sync.WaitGroup
	arrived.Add(links)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		arrived.Done()
		arrived.Wait()
		_, _ = io.WriteString(w, ferry)
	}))
	defer site.Close()
	for _, source := range mustSummarize(t, api.Request{Articles: slices.Repeat([]api.Article{{URL: site.URL}}, links)}).Articles {
		if source.Text != ferry || source.URL != site.URL {
			t.Errorf("source = %+v", source)
		}
	}
}

func TestImport(t *testing.T) {
	service := newService(t, api.ServerLimits())
	got, err := service.Import(t.Context(), file("ferry.md", "# Back\n\nIt *sails*."))
	if err != nil || got.File != nil || got.Text != "Back\n\nIt sails." || got.Title != "Back" || got.Source != "ferry.md" || len(got.Headings) != 1 {
		t.Errorf("article %+v, error %v", got, err)
	}
	_, err = service.Import(t.Context(), file("empty.txt", ""))
	wantFault(t, err, fault{422, "unreadable", "", "empty.txt could not be read: it is empty"})
}

func TestLine(t *testing.T) {
	limits := api.Limits{TextBytes: 200, FileBytes: 200, Articles: 1}
	service := newService(t, limits)
	for name, test := range map[string]struct {
		line string
		ok   bool
		says []string
	}{
		"a reply, with no null in it": {`{"id": 1.50, "sentences": 1, "articles": [{"text": "` + ferry + `"}]}`, true,
			[]string{`{"id":1.50,`, `"also":[]`, `"differences":[]`, `"warnings":[]`}},
		"a fault before the id": {`{"words": "many", "id": "<x>"}`, false, []string{`{"id":"<x>","error":{`, `"status":400`}},
		"a refusal":             {`{"id": 7}`, false, []string{`{"id":7,"error":{`, `"status":422`}},
		"too long a line":       {`{"id": 8, "query": "` + strings.Repeat("a", int(limits.BodyBytes())), false, []string{`{"id":8,`, `"status":413`}},
	} {
		t.Run(name, func(t *testing.T) {
			out, ok := service.Line(t.Context(), []byte(test.line))
			missing := slices.ContainsFunc(test.says, func(part string) bool { return !strings.Contains(string(out), part) })
			if ok != test.ok || missing || strings.Contains(string(out), "\n") {
				t.Errorf("ok = %v, line %s\nwant %q", ok, out, test.says)
			}
		})
	}
}

func TestCancellationIsNotAFaultOfTheInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := newService(t, api.ServerLimits()).Summarize(ctx, api.Request{Articles: []api.Article{file("a.txt", ferry)}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
	wantFault(t, api.AsProblem(err), fault{503, "cancelled", "", "cancelled"})
}

func TestUnknownErrorsTellNothing(t *testing.T) {
	if problem := api.AsProblem(errors.New("password rejected")); problem.Status != 500 || strings.Contains(problem.Detail, "password") {
		t.Errorf("problem = %+v", problem)
	}
}

func TestPublishedTakesAnyUnambiguousSpelling(t *testing.T) {
	for given, want := range map[string]string{
		"2011-05-10":                      "2011-05-10",
		"2011-05-10 16:15":                "2011-05-10 16:15",
		"10 May 2011":                     "2011-05-10",
		"25.12.2011":                      "2011-12-25",
		"Tue, 10 May 2011 23:15:00 -0400": "2011-05-10T23:15:00-04:00",
	} {
		t.Run(given, func(t *testing.T) {
			if got := mustSummarize(t, api.Request{Articles: []api.Article{{Text: ferry, Published: given}}}).Articles[0].Published; got != want {
				t.Errorf("published = %q, want %q", got, want)
			}
		})
	}
}

func TestSavingReadsEachLinkOnce(t *testing.T) {
	var fetches atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		_, _ = io.WriteString(w, ferry)
	}))
	defer site.Close()
	saved, err := newService(t, api.ServerLimits()).ToSave(t.Context(),
		api.Request{Articles: []api.Article{file("a.txt", pump)}, Known: []api.Article{{URL: site.URL}}})
	kept, reply := saved.Request, saved.Reply
	if err != nil || kept.Articles[0].Text != pump || kept.Articles[0].File != nil || kept.Known[0].Text != ferry || fetches.Load() != 1 {
		t.Fatalf("kept %+v after %d fetches, error %v", kept, fetches.Load(), err)
	}
	if kept.Detail || len(reply.Articles[0].Sentences) == 0 {
		t.Errorf("the request asks for detail: %v; the reply has %+v", kept.Detail, reply.Articles)
	}
}

func TestPastedTextIsDatedLikeItsFile(t *testing.T) {
	const text = "Ferry is back\n\n10 May 2011\n\n" + ferry
	for i, source := range mustSummarize(t, api.Request{Articles: []api.Article{{Text: text}, file("a.txt", text)}}).Articles {
		if source.Published != "2011-05-10" {
			t.Errorf("article %d is dated %q", i, source.Published)
		}
	}
}

func TestTeaserRaisesAWarning(t *testing.T) {
	page := "<article><p>" + ferry + "</p><p>" + pump + "</p><p>Subscribe to continue reading.</p></article>"
	warnings := mustSummarize(t, api.Request{Articles: []api.Article{{HTML: page}}}).Warnings
	if !slices.ContainsFunc(warnings, func(w api.Warning) bool { return w.Code == "cut_short" }) {
		t.Errorf("warnings = %v", warnings)
	}
}

func TestStoriesNameAnArticleThatHoldsNone(t *testing.T) {
	articles := []api.Article{{Text: ferry}, {Text: "Subscribe to our newsletter.\n\nAll rights reserved."}}
	reply, err := newService(t, api.ServerLimits()).Stories(t.Context(), api.Request{Articles: articles})
	if err != nil || reply.Articles[1].Excluded != "no_story" || len(reply.Warnings) != 1 || reply.Warnings[0].Code != "article_left_out" {
		t.Errorf("reply %+v, error %v", reply, err)
	}
}

func TestPastedTranscriptLosesItsTimings(t *testing.T) {
	const want = "The ferry sailed again on Monday."
	reply := mustSummarize(t, api.Request{Articles: []api.Article{{Text: "[00:00] The ferry sailed\n[00:04] again on Monday."}, {Text: pump}}})
	if reply.Articles[0].Text != want || reply.Articles[1].Text != "" {
		t.Errorf("articles = %+v", reply.Articles)
	}
}
