package api

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

func TestEveryFieldIsHeldToTheLimitOnText(t *testing.T) {
	service := New(Limits{TextBytes: 1 << 10, FileBytes: 1 << 20, Articles: 10}, fetch.Config{})
	defer service.Close()
	long := `"` + strings.Repeat("a", 1<<10+1) + `"`
	for _, rest := range []string{
		`,"title":LONG}]`, `,"source":LONG}]`, `,"url":LONG}]`, `,"story":LONG}]`, `,"headings":[LONG]}]`, `,"captions":[LONG]}]`,
		`}],"query":LONG`, `}],"id":LONG`, `}],"language":LONG`, `}],"pin":[LONG]`, `}],"exclude_wording":[LONG]`,
	} {
		out, _ := service.Line(t.Context(), []byte(`{"articles":[{"text":"The tide turned."`+strings.Replace(rest, "LONG", long, 1)+"}"))
		if !strings.Contains(string(out), `"too_large"`) || !strings.Contains(string(out), "limit of 1024 bytes") {
			t.Errorf("%s gives %.300s", rest, out)
		}
	}
}
