package feed

import (
	"cmp"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

// entry is an item as a feed gives it, with its markup turned into text.
type entry struct {
	// Document has the text, title and link. Published is left for published.
	ingest.Document
	id        string
	published time.Time
	// teaser is set if the text seems to be only the start of an article.
	teaser bool
}

// fields are an item's values as they stand in the feed.
type fields struct {
	id, link             string
	published            time.Time
	title, body, summary content
}

// firstDate returns the first of an item's dates that can be read, or zero.
func firstDate(dates ...string) time.Time {
	for _, date := range dates {
		if date == "" {
			continue
		}
		if published, ok := ingest.ParseDate(date); ok && published.Year() > 1970 {
			return published
		}
	}
	return time.Time{}
}

// addNewest adds up to maxEntries items: the first of them, or the last if the
// dates show that the feed lists its oldest first. If they show no order, it
// takes both ends.
func (d *document) addNewest(work *budget.Budget, items []fields) {
	rising := 0
	for i := 1; i < len(items); i++ {
		rising += items[i].published.Compare(items[i-1].published)
	}
	if rising > 0 {
		items = items[max(0, len(items)-maxEntries):]
	} else if rising == 0 && len(items) > maxEntries {
		items = append(items[:maxEntries/2], items[len(items)-maxEntries/2:]...)
	}
	for _, item := range items[:min(len(items), maxEntries)] {
		d.add(work, item)
	}
}

// add appends an item, unless it holds nothing at all.
func (d *document) add(work *budget.Budget, f fields) {
	if work.Err() != nil {
		return
	}
	title := f.title.oneLine(work)
	read := func(c content) ingest.Document {
		doc := c.document(work)
		doc.Text = withoutCredit(doc.Text, title, d.title)
		return doc
	}
	e := entry{id: strings.TrimSpace(f.id), Document: read(f.body)}
	// In words. A summary is a teaser unless it is as long as a short report.
	shortest := 30
	if summary := read(f.summary); len(summary.Text) > len(e.Text) {
		e.Document, shortest = summary, 80
	}
	e.teaser = len(strings.Fields(e.Text)) < shortest || trailsOff().MatchString(e.Text[max(0, len(e.Text)-80):])
	e.Title, e.URL, e.published = title, f.link, f.published
	if cmp.Or(e.Text, e.Title, e.URL) != "" {
		d.entries = append(d.entries, e)
	}
}
