package date_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
)

// The articles are ASCII, so their labels' offsets count bytes.
func TestDatesThatPeopleLabelled(t *testing.T) {
	data, err := os.ReadFile("../../../../../shared/labelled/dates.jsonl")
	if err != nil {
		t.Skip("the labelled dates are not in ../shared")
	}
	var noted, right, relative, found float64
	for line := range bytes.Lines(data) {
		var row struct {
			Articles []struct{ Text, Published string }
			Dates    []struct {
				Start, End int
				Value      string
				Relative   bool
			}
		}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		a := row.Articles[0]
		c := corpustest.New(t, a.Published+"|"+a.Text)
		for _, want := range row.Dates {
			got := ""
			for i := range int32(len(c.Sentences)) {
				_, offset := c.Text(i)
				for _, d := range annotate.New(c).Time(i).Dates {
					if offset+d.Start < want.End && want.Start < offset+d.End {
						got = d.Value()
					}
				}
			}
			noted, right = noted+count(got != ""), right+count(got == want.Value)
			relative, found = relative+count(want.Relative), found+count(want.Relative && got == want.Value)
			if got != want.Value && (got != "" || want.Relative) {
				t.Logf("%s: got %q, want %s: %q", a.Published, got, want.Value,
					a.Text[max(want.Start-90, 0):want.Start]+"*"+a.Text[want.Start:min(want.End+30, len(a.Text))])
			}
		}
	}
	t.Logf("precision %.3f of %v, recall %.3f of %v", right/noted, noted, found/relative, relative)
	if right/noted < 0.95 || found/relative < 0.90 {
		t.Error("want precision 0.95 and recall 0.90")
	}
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
