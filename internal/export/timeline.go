package export

import (
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// WriteTimeline writes a timeline's entries, the history of each figure, and its sources.
func WriteTimeline(w io.Writer, reply *api.TimelineReply, opts Options) error {
	if opts.Format == CSV {
		return writeCSV(w, timelineRows(reply))
	}
	d, err := newDocument(reply.Articles, opts)
	if err != nil {
		return err
	}
	blocks := d.list(each(reply.Entries, func(entry api.Entry) string { return d.entry(entry, reply.Differences) }))
	for _, history := range reply.Figures {
		blocks = append(blocks, d.style.heading("Figures for “"+d.text(history.Label)+"”"), d.style.bullets(each(history.Points, d.point)))
	}
	return d.write(w, append(blocks, d.references(allOf(reply.Articles))...), "Timeline", reply.Language)
}

// entry says so where the date is not the event's own.
func (d document) entry(entry api.Entry, differences []api.Difference) string {
	date := DateInWords(entry.Date)
	switch {
	case entry.Planned:
		date += " (planned)"
	case entry.DatedBy == "published":
		date += " (reported)"
	}
	return d.style.strong(d.text(date)) + ": " + d.sentence(entry.Choice, differences, "")
}

func (d document) point(point api.Point) string {
	citation := d.number(point.Sentence.Span)
	if point.Disputed {
		citation += "; disputed"
	}
	return d.text(DateInWords(point.Date)) + ": " + d.style.strong(d.text(Amount(point))) + " " + d.bracket(citation)
}

// timelineRows has a row for each entry, and then one for each point of a figure.
func timelineRows(reply *api.TimelineReply) [][]string {
	rows := [][]string{append([]string{"date", "dated_by", "planned", "figure", "value"}, sentenceColumns()...)}
	for _, entry := range reply.Entries {
		dated := []string{cell(entry.Date), entry.DatedBy, strconv.FormatBool(entry.Planned), "", ""}
		rows = append(rows, append(dated, sentenceCells(entry.Choice, reply.Differences, reply.Articles)...))
	}
	for _, history := range reply.Figures {
		for _, point := range history.Points {
			dated := []string{cell(point.Date), "", "", cell(history.Label), strconv.FormatFloat(point.Value, 'f', -1, 64)}
			rows = append(rows, append(dated, sentenceCells(api.Choice{Span: point.Sentence.Span, Differs: point.Disputed}, nil, reply.Articles)...))
		}
	}
	return rows
}

// DateInWords writes a timeline's day, month or year.
func DateInWords(date string) string {
	for layout, words := range map[string]string{time.DateOnly: "2 January 2006", "2006-01": "January 2006"} {
		if parsed, err := time.Parse(layout, date); err == nil {
			return parsed.Format(words)
		}
	}
	if date == "" {
		return "No date"
	}
	return date
}

// Amount is a point's figure in its source's words, which keep its unit.
func Amount(point api.Point) string {
	return strings.Join(strings.Fields(point.Sentence.Figure.Text), " ")
}
