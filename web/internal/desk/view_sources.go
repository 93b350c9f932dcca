package desk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// mostLines is the most source sentences that a page shows in full. A browser
// takes seconds to lay out more.
const mostLines = 10_000

// shorten cuts text to at most limit code points, between words if it can.
func shorten(text string, limit int) string {
	count := 0
	for i := range text {
		if count++; count > limit {
			if space := strings.LastIndexByte(text[:i], ' '); space > i/2 {
				i = space
			}
			return strings.TrimRight(text[:i], " ,;:") + "…"
		}
	}
	return text
}

func (v *view) allSources(shaded bool) []components.Source {
	var steps []float64
	if shaded {
		steps = v.shadeSteps()
	}
	drawn := make([]components.Source, len(v.sources))
	for i, source := range v.sources {
		drawn[i] = components.Source{
			Label: v.labels[i], URL: export.Link(source.URL, ""), Published: export.Day(source.Published),
			Words: source.Words, Known: source.Known, LeftOut: export.LeftOut(source), Paragraphs: v.paragraphs(i, steps),
		}
		repeated := len(source.Sentences) > 0 && source.Sentences[0].Text == source.Title
		if source.Title != v.labels[i].Name && !repeated {
			drawn[i].Title = strings.TrimSpace(source.Title)
		}
		if headline := export.Headline(source); headline != v.labels[i].Name {
			drawn[i].Headline = headline
		}
		if source.CopyOf != nil {
			drawn[i].CopyOf = *source.CopyOf + 1
		}
	}
	return drawn
}

// shadeSteps returns the scores that the top third, sixth and twentieth of the
// story sentences are above.
func (v *view) shadeSteps() []float64 {
	var scores []float64
	for _, source := range v.sources {
		for _, sentence := range source.Sentences {
			if sentence.Excluded == "" && sentence.Score > 0 {
				scores = append(scores, sentence.Score)
			}
		}
	}
	if len(scores) == 0 {
		return nil
	}
	slices.Sort(scores)
	last := len(scores) - 1
	return []float64{scores[last*2/3], scores[last*5/6], scores[last*19/20]}
}

// paragraphs groups an article's spans as its line ends do.
func (v *view) paragraphs(article int, shadeSteps []float64) []components.Paragraph {
	sentences, text := v.sources[article].Sentences, v.runes[article]
	// In hard-wrapped text one line end means nothing.
	wrapped := slices.ContainsFunc(sentences, func(s api.Sentence) bool {
		return s.Excluded == "" && slices.Contains(text[s.Start:s.End], '\n')
	})
	var paragraphs []components.Paragraph
	start := func(lines ...components.Line) {
		paragraphs = append(paragraphs, components.Paragraph{ID: fmt.Sprintf("p%d-%d", article+1, len(paragraphs)+1), Lines: lines})
	}
	for i, sentence := range sentences {
		if !v.shown(article, i) {
			if i == 0 || v.shown(article, i-1) {
				start(components.Line{})
			}
			continue
		}
		if i == 0 || !v.shown(article, i-1) || startsParagraph(text, sentences[i-1], sentence, wrapped) {
			start()
		}
		last := &paragraphs[len(paragraphs)-1]
		last.Lines = append(last.Lines, v.line(place{article, i}, shadeSteps))
	}
	return paragraphs
}

func startsParagraph(text []rune, previous, sentence api.Sentence, wrapped bool) bool {
	lineEnds := strings.Count(string(text[previous.End:sentence.Start]), "\n")
	return lineEnds > 1 || lineEnds == 1 && (!wrapped || previous.Excluded != "" || sentence.Excluded != "")
}

func (v *view) abridged() bool { return len(v.places) > mostLines }

// shown reports whether a span is drawn. Past mostLines, only those that the
// page links to are, with their neighbours.
func (v *view) shown(article, index int) bool {
	if !v.abridged() {
		return true
	}
	const neighbours = 3
	sentences := v.sources[article].Sentences
	near := sentences[max(index-neighbours, 0):min(index+neighbours+1, len(sentences))]
	return slices.ContainsFunc(near, func(s api.Sentence) bool {
		return v.cited[s.ID] || v.nodes[s.ID]
	})
}

func (v *view) line(at place, shadeSteps []float64) components.Line {
	sentence := v.sentence(at)
	shade, _ := slices.BinarySearch(shadeSteps, sentence.Score)
	return components.Line{
		ID: sentence.ID, Token: v.token(at, ""), Parts: v.written(at, v.figures[sentence.ID]),
		Shade: shade, Reason: reasonText(sentence.Excluded),
		Back: v.back[sentence.ID], Stance: v.stances[sentence.ID], Chosen: v.chosen(sentence.ID), Dropped: v.dropped[sentence.ID],
	}
}

func reasonText(reason string) string {
	if reason == "related" {
		return "related link"
	}
	return strings.ReplaceAll(reason, "_", " ")
}
