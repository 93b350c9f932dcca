package api_test

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// fault is what a problem must say. Detail is a part of the problem's.
type fault struct {
	status              int
	code, field, detail string
}

func wantFault(t *testing.T, err error, want fault) {
	t.Helper()
	got, ok := errors.AsType[*api.Problem](err)
	if !ok || got.Status != want.status || got.Code != want.code || got.Field != want.field || !strings.Contains(got.Detail, want.detail) {
		t.Errorf("error = %#v\nwant %+v", err, want)
	}
}

func TestDecodeNamesTheFault(t *testing.T) {
	for name, test := range map[string]struct {
		body string
		want fault
	}{
		"nothing":                 {" ", fault{400, "malformed_json", "", "empty"}},
		"cut off":                 {`{"articles": [`, fault{400, "malformed_json", "", "ends too soon"}},
		"a trailing comma":        {`{"words": 9,}`, fault{400, "malformed_json", "", "at byte 13"}},
		"two requests":            {`{} {}`, fault{400, "malformed_json", "", "more follows"}},
		"Windows-1252":            {"{\"query\": \"caf\xE9\"}", fault{400, "malformed_json", "", "UTF-8"}},
		"an unknown field":        {`{"lenght": 3}`, fault{400, "unknown_field", "lenght", "query, sentences"}},
		"an unknown inner field":  {`{"articles": [{}, {"body": ""}]}`, fault{400, "unknown_field", "articles[1].body", "articles[1].body"}},
		"the field kept for Go":   {`{"articles": [{"File": {}}]}`, fault{400, "unknown_field", "articles[0].File", "unknown"}},
		"an array":                {`[]`, fault{400, "wrong_type", "", "the request must be an object"}},
		"strings for articles":    {`{"articles": ["text"]}`, fault{400, "wrong_type", "articles[0]", "an object"}},
		"a fraction of sentences": {`{"sentences": 2.5}`, fault{400, "wrong_type", "sentences", "whole number"}},
		"a number in quotes":      {`{"percent": "20"}`, fault{400, "wrong_type", "percent", "a number"}},
		"a number for a pin":      {`{"pin": ["a1s1", 2]}`, fault{400, "wrong_type", "pin[1]", "a string"}},
		"a word for a switch":     {`{"detail": "yes"}`, fault{400, "wrong_type", "detail", "true or false"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := api.ServerLimits().Decode(strings.NewReader(test.body))
			wantFault(t, err, test.want)
		})
	}
	t.Run("a body over the limit", func(t *testing.T) {
		_, err := api.ServerLimits().Decode(http.MaxBytesReader(nil, io.NopCloser(strings.NewReader(`{"query": "ferry"}`)), 10))
		wantFault(t, err, fault{413, "too_large", "", "limit of 10 bytes"})
	})
}

// Each body is cut short, so a 413 shows that it was refused before decoding.
func TestLimitsComeBeforeDecoding(t *testing.T) {
	limits := api.Limits{TextBytes: 10, FileBytes: 4 << 20, Articles: 2}
	for name, test := range map[string]struct {
		body string
		want fault
	}{
		"articles": {`{"articles": [{}, {}], "known": [{}`, fault{413, "too_large", "articles", "limit is 2"}},
		"text":     {`{"articles": [{"text": "12345\"6"}, {"text": "1234"`, fault{413, "too_large", "articles", "limit of 10 bytes"}},
		"values":   {`{"pin": [` + strings.Repeat("0,", 1_000_001), fault{413, "too_large", "", "more values"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := limits.Decode(strings.NewReader(test.body))
			wantFault(t, err, test.want)
		})
	}
	t.Run("escapes and other fields do not count", func(t *testing.T) {
		body := `{"query": "{[{[ a long question", "articles": [{"title": "text", "text": "\u0041\n\"\\"}, {"text": "123456", "headings": ["a long heading"]}]}`
		if _, err := limits.Decode(strings.NewReader(body)); err != nil {
			t.Error(err)
		}
	})
}

func BenchmarkRefusal(b *testing.B) {
	for name, body := range map[string]string{
		"11 MiB of text":         `{"articles": [{"text": "` + strings.Repeat(`It \"sails\".\n`, 1<<20) + `"}]}`,
		"three million articles": `{"articles": [` + strings.Repeat("{},", 3e6) + `{}]}`,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := api.ServerLimits().Decode(strings.NewReader(body)); err == nil {
					b.Fatal("not refused")
				}
			}
		})
	}
}

func TestDecodeTakesAByteOrderMarkAndNulls(t *testing.T) {
	req, err := api.ServerLimits().Decode(strings.NewReader("\uFEFF" + `{"words": null, "articles": [{"text": "Ferry", "title": null}]}` + "\r\n"))
	if err != nil || req.Words != nil || req.Articles[0].Text != "Ferry" {
		t.Errorf("request %+v, error %v", req, err)
	}
}

func TestLines(t *testing.T) {
	limits := api.Limits{}
	long := strings.Repeat("a", int(limits.BodyBytes()))
	for name, test := range map[string]struct {
		input string
		want  []string
	}{
		"blank lines and no last newline": {"a\n\n \r\nb", []string{"a", "b"}},
		"a byte-order mark":               {"\uFEFFa\n", []string{"a"}},
		"UTF-16":                          {"\xFF\xFEa\x00\n\x00\xE9\x00", []string{"a", "é"}},
		"a line at the limit":             {long + "\nb", []string{long, "b"}},
		"a line past the limit":           {long + long + "\nb", []string{long + "a", "b"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for line, err := range limits.Lines(strings.NewReader(test.input)) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, string(line))
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("lines = %.20q, want %.20q", got, test.want)
			}
		})
	}
	t.Run("a read error", func(t *testing.T) {
		var last error
		for _, last = range limits.Lines(io.MultiReader(strings.NewReader("whole\nhalf"), iotest.ErrReader(io.ErrClosedPipe))) {
		}
		if !errors.Is(last, io.ErrClosedPipe) {
			t.Errorf("last error = %v", last)
		}
	})
}
