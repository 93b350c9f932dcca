package desk

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

func timelineResult(request api.Request, reply *api.TimelineReply, keys []string) *components.Result {
	story := api.Story{Language: reply.Language, Differences: reply.Differences}
	for _, entry := range reply.Entries {
		story.Summary = append(story.Summary, entry.Choice)
	}
	v := newView(request, reply.Articles, []api.Story{story}, keys)
	drawn := v.story(story)
	drawn.Differences = nil // Each entry has its own, and the charts show the updates.
	previous := ""
	for i, entry := range reply.Entries {
		drawn.Choices[i].Day = &components.Day{
			Date: entry.Date, Label: export.DateInWords(entry.Date), Gap: gap(previous, entry.Date),
			Repeated: i > 0 && entry.Date == previous, ByArticle: entry.DatedBy == "published", Planned: entry.Planned,
		}
		previous = entry.Date
	}
	var charts []components.Chart
	for _, history := range reply.Figures {
		charts = append(charts, v.chart(history))
	}
	result := v.result(components.TimelineView, reply.Warnings, drawn)
	result.Charts, result.Notices = charts, append(result.Notices, v.undated()...)
	return result
}

// dayNumber counts days from 1970. It reports false for a month or a year.
func dayNumber(date string) (float64, bool) {
	day, err := time.Parse(time.DateOnly, date)
	return float64(day.Unix()) / (24 * 60 * 60), err == nil
}

// gap says how long after one day another is.
func gap(from, to string) string {
	start, known := dayNumber(from)
	end, alsoKnown := dayNumber(to)
	switch days := end - start; {
	case !known || !alsoKnown || days < 1:
		return ""
	case days < 60:
		return components.Count(int(days), "day", "days") + " later"
	case days < 730:
		return fmt.Sprint(math.Round(days/30.44), " months later")
	default:
		return fmt.Sprint(math.Round(days/365.25), " years later")
	}
}

// chart lays a figure's history out, with time to scale and the values from zero.
func (v *view) chart(history api.History) components.Chart {
	const (
		side, top, bottom       = 28, 20, components.ChartHeight - 20 // room for the labels
		labelWidth, labelHeight = 48, 14
	)
	points := history.Points
	first, _ := dayNumber(points[0].Date)
	last, _ := dayNumber(points[len(points)-1].Date)
	low, high := 0.0, 0.0
	for _, point := range points {
		low, high = min(low, point.Value), max(high, point.Value)
	}
	height := func(value float64) float64 {
		return bottom - (bottom-top)*(value-low)/max(high-low, math.SmallestNonzeroFloat64)
	}
	chart := components.Chart{Label: history.Label, Baseline: height(0)}
	var line []string
	for _, point := range points {
		day, _ := dayNumber(point.Date)
		drawn := components.Point{
			Quote: v.quote(point.Sentence.ID), Date: export.DateInWords(point.Date), Value: export.Amount(point), Disputed: point.Disputed,
			X: side + (components.ChartWidth-2*side)*(day-first)/max(last-first, 1), Y: height(point.Value), Labelled: true,
		}
		for _, other := range chart.Points {
			if other.Labelled && math.Abs(other.X-drawn.X) < labelWidth && math.Abs(other.Y-drawn.Y) < labelHeight {
				drawn.Labelled = false
			}
		}
		chart.Points, line = append(chart.Points, drawn), append(line, fmt.Sprintf("%.1f %.1f", drawn.X, drawn.Y))
	}
	chart.Line = "M" + strings.Join(line, "L")
	return chart
}
