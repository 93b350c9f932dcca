package rank

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
)

// runningSpan is the least time from the first report to the last in a running
// story. Reports of one day's event often bear the next day's date.
const runningSpan = 2 * 24 * time.Hour

// recency goes by the order of the days and not by their distance, so that one
// late report does not make all the others early.
func recency(c *corpus.Corpus) []float32 {
	var days []time.Time
	for n := range c.Articles {
		if a := &c.Articles[n]; !a.Day.IsZero() && a.Counts() {
			days = append(days, a.Day)
		}
	}
	slices.SortFunc(days, time.Time.Compare)
	if days = slices.Compact(days); len(days) == 0 || days[len(days)-1].Sub(days[0]) < runningSpan {
		return nil
	}
	places := make([]float32, len(c.Articles))
	for n := range c.Articles {
		at, _ := slices.BinarySearchFunc(days, c.Articles[n].Day, time.Time.Compare)
		places[n] = min(float32(at)/float32(len(days)-1), 1)
	}
	return places
}
