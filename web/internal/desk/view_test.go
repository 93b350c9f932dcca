package desk

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func TestTheDisputedFigureIsTheOneMarked(t *testing.T) {
	const text = "Café 12 held  112 chairs,\nand 12 broke."
	sentence := api.Sentence{ID: "a1s1", End: len([]rune(text)), Text: collapse(text)}
	v := newView(api.Request{Articles: []api.Article{{Text: text}}}, []api.Source{{Sentences: []api.Sentence{sentence}}}, nil, nil)
	last, middle := api.Figure{Start: 30, End: 32, Text: "12"}, api.Figure{Start: 14, End: 17, Text: "112"}
	for name, c := range map[string]struct {
		figures []api.Figure
		want    string
	}{
		"its text occurs earlier":   {[]api.Figure{last}, "Café 12 held 112 chairs, and [12] broke."},
		"two, one of them repeated": {[]api.Figure{last, middle, last}, "Café 12 held [112] chairs, and [12] broke."},
	} {
		t.Run(name, func(t *testing.T) {
			got := ""
			for _, part := range v.written(place{}, c.figures) {
				if part.Figure {
					part.Text = "[" + part.Text + "]"
				}
				got += part.Text
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestGraphNodesNeverOverlap(t *testing.T) {
	for _, articles := range []int{1, 2, 25, 200} {
		t.Run(fmt.Sprint(articles, " articles"), func(t *testing.T) {
			request, reply := api.Request{Articles: make([]api.Article, articles)}, &api.Reply{Articles: make([]api.Source, articles)}
			for i := range 200 {
				id, source := strconv.Itoa(i), &reply.Articles[i%articles]
				source.Sentences = append(source.Sentences, api.Sentence{ID: id, Score: 1})
				reply.Edges = append(reply.Edges, api.Edge{From: id, To: strconv.Itoa((i + 1) % 200), Weight: 1})
			}
			nodes := summaryResult(request, reply, nil).Graph.Nodes
			if len(nodes) < mostNodes-1 {
				t.Fatalf("%d nodes", len(nodes))
			}
			for i, a := range nodes {
				touches := func(b components.Node) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < a.Radius+b.Radius }
				if slices.ContainsFunc(nodes[:i], touches) {
					t.Errorf("node %s overlaps another", a.ID)
				}
			}
		})
	}
}

// oneSentenceEach makes a request and its sources, with a sentence an article.
func oneSentenceEach(texts ...string) (request api.Request, sources []api.Source, spans []api.Span) {
	for i, text := range texts {
		span := api.Span{ID: fmt.Sprintf("a%ds1", i+1), Article: i, End: len([]rune(text)), Text: text}
		request.Articles, spans = append(request.Articles, api.Article{Text: text}), append(spans, span)
		sources = append(sources, api.Source{Sentences: []api.Sentence{{ID: span.ID, End: span.End, Text: text}}})
	}
	return request, sources, spans
}

func claim(span api.Span, figure string) api.Claim {
	start := strings.Index(span.Text, figure)
	return api.Claim{Span: span, Figure: api.Figure{Start: start, End: start + len(figure), Text: figure}}
}

func TestAFigureIsMarkedBesideANoteThatRepeatsIt(t *testing.T) {
	request, sources, spans := oneSentenceEach("But 4 died on Monday.", "In all 5 died.")
	choice := api.Choice{
		Span: spans[0], Display: "4 died on Monday [4 March].", Notes: []api.Note{{ID: "a1s1w5", Shown: &api.Range{Start: 17, End: 26}}},
	}
	differences := []api.Difference{{Sentences: [2]api.Claim{claim(spans[0], "4"), claim(spans[1], "5")}}}
	got := ""
	for _, part := range summaryResult(request, &api.Reply{Articles: sources, Summary: []api.Choice{choice}, Differences: differences}, nil).Stories[0].Choices[0].Parts {
		got += fmt.Sprintf(map[bool]string{true: "<%s>", false: "%s"}[part.Figure || part.Note != nil], part.Text)
	}
	if want := "<4> died on Monday <[4 March]>."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAChartHasTimeAndValuesToScale(t *testing.T) {
	request, sources, spans := oneSentenceEach("10 died.", "40 died.", "20 died.")
	reply := &api.TimelineReply{Articles: sources, Figures: []api.History{{Label: "dead", Points: []api.Point{
		{Date: "2024-01-01", Value: 10, Sentence: claim(spans[0], "10")},
		{Date: "2024-01-02", Value: 40, Sentence: claim(spans[1], "40")},
		{Date: "2024-01-05", Value: 20, Sentence: claim(spans[2], "20")},
	}}}}
	chart := timelineResult(request, reply, nil).Charts[0]
	p := chart.Points
	if across := (p[1].X - p[0].X) / (p[2].X - p[0].X); across != 0.25 {
		t.Errorf("the second day is %v of the way along", across)
	}
	if up := (chart.Baseline - p[2].Y) / (chart.Baseline - p[1].Y); up != 0.5 {
		t.Errorf("20 is %v as high as 40", up)
	}
}

func TestMoreFindsTheHeadingAndNotItsLineInTheContents(t *testing.T) {
	m := parseMarks(string(moreSign) + tokenOf(api.Sentence{ID: "a1s5", Text: "Fuel"}, "k1").String())
	moved := answer{
		request: api.Request{Outline: true},
		sources: []api.Source{{Sentences: []api.Sentence{{ID: "a1s5", Text: "Fuel"}, {ID: "a1s9", Text: "Fuel"}}}},
		outline: []api.Section{{Span: api.Span{ID: "a1s9"}}},
	}
	m.locate(moved, []string{"k1"})
	if got := m.apply(moved.request).More; !slices.Equal(got, []string{"a1s9"}) {
		t.Errorf("more = %q", got)
	}
}
