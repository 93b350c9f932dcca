package date_test

import (
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
)

func TestSetting(t *testing.T) {
	for _, tc := range []struct {
		name, text string
		tense      date.Tense
		when       string
	}{
		{"the event, not its report", "Police said on Tuesday that the ferry sank on Sunday.", date.Past, "2024-03-03"},
		{"the report, not a subordinate clause", "The ferry, which sank on Sunday, has been raised, police said Tuesday.", date.Past, "2024-03-05"},
		{"a plan's own day", "The port said on Tuesday that the badly damaged ferry will sail on Friday.", date.Future, "2024-03-08"},
		{"a limit is no date of an event", "The ferry has lain on its side since Sunday.", date.Past, ""},
		{"the present year says nothing", "Fares rose this year, the port said Tuesday.", date.Past, "2024-03-05"},
		{"a state", "The ferry is the only link to the island.", date.Unknown, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := corpustest.New(t, "2024-03-06|"+tc.text)
			setting, when := annotate.New(c).Time(0), ""
			if d, ok := setting.When(wednesday); ok {
				when = d.Value()
			}
			if setting.Tense != tc.tense || when != tc.when {
				t.Errorf("tense %v, date %q", setting.Tense, when)
			}
		})
	}
}
