package api

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// TimelineReply tells a story by its dates. With no date at all it has no
// entries, and a warning says so.
type TimelineReply struct {
	ID       any       `json:"id,omitempty"`
	Language string    `json:"language"`
	Entries  []Entry   `json:"entries"`
	Figures  []History `json:"figures"`
	// Differences are those of which an entry is a side.
	Differences []Difference `json:"differences"`
	Articles    []Source     `json:"articles"`
	Warnings    []Warning    `json:"warnings"`
}

// Entry is an event. Entries are in the order of their dates.
type Entry struct {
	// Date is 2024-03-04, 2024-03 or 2024. It is empty for a pinned sentence
	// that has no date, which comes last.
	Date string `json:"date"`
	// DatedBy is "text" or "published", or empty with Date.
	DatedBy string `json:"dated_by"`
	// Planned is set when the event was still to come as the sentence was written.
	Planned bool `json:"planned"`
	Choice
}

// History follows one quantity. Its points are in the order of their dates.
type History struct {
	Label  string  `json:"label"`
	Points []Point `json:"points"`
}

// Point is a figure as it was reported on a day.
type Point struct {
	Date  string  `json:"date"`
	Value float64 `json:"value"`
	// Disputed is set when another source gives another figure on the same day.
	Disputed bool  `json:"disputed,omitempty"`
	Sentence Claim `json:"sentence"`
}

// Timeline answers a request with its events in order, and the history of its figures.
func (s *Service) Timeline(ctx context.Context, req Request) (*TimelineReply, error) {
	call, err := s.prepare(ctx, req)
	if err != nil {
		return nil, err
	}
	return s.timeline(ctx, call)
}

func (s *Service) timeline(ctx context.Context, call *call) (*TimelineReply, error) {
	timeline, err := s.summarizer.Timeline(ctx, call.articles, call.options)
	if err != nil {
		return nil, libraryError(ctx, err)
	}
	common := call.reply(&summarize.Result{Language: timeline.Language, Articles: timeline.Articles, Warnings: timeline.Warnings, Differences: timeline.Differences})
	return &TimelineReply{
		ID: common.ID, Language: common.Language, Articles: common.Articles, Warnings: common.Warnings,
		Entries: convert(timeline.Entries, call.entry), Figures: convert(timeline.Figures, call.history), Differences: common.Differences,
	}, nil
}

func (c *call) entry(entry summarize.Entry) Entry {
	return Entry{Date: entry.Date, DatedBy: entry.DatedBy, Planned: entry.Planned, Choice: c.choice(entry.Choice)}
}

func (c *call) history(history summarize.History) History {
	return History{Label: history.Label, Points: convert(history.Points, func(p summarize.Point) Point {
		return Point{Date: p.Date, Value: p.Value, Disputed: p.Disputed, Sentence: c.claim(p.Claim)}
	})}
}
