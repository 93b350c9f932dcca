package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// mostLines is the most source sentences that a page shows in full. A browser
// takes seconds to lay out more.
const mostLines = 10_000

// labelOf names a source by its publisher, title, site, file or headline.
func labelOf(index int, source api.Source) components.Label {
	site, headline := "", ""
	if address, err := url.Parse(source.URL); err == nil {
		site = strings.TrimPrefix(address.Hostname(), "www.")
	}
	isOpening := func(s api.Sentence) bool { return s.Excluded == "" || s.Excluded == "heading" }
	if i := slices.IndexFunc(source.Sentences, isOpening); i >= 0 && source.Sentences[i].Excluded == "heading" {
		headline = source.Sentences[i].Text
	}
	const nameLength = 60
	name := cmp.Or(strings.TrimSpace(source.Source), strings.TrimSpace(source.Title), site, source.File, headline, "Article "+strconv.Itoa(index+1))
	return components.Label{Number: index + 1, Name: shorten(name, nameLength), Lang: langOf(source.Language)}
}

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
		day, _, _ := strings.Cut(source.Published, "T")
		drawn[i] = components.Source{
			Label: v.labels[i], URL: export.Link(source.URL, ""), Published: day,
			Words: source.Words, Known: source.Known, Paragraphs: v.paragraphs(i, steps),
		}
		repeated := len(source.Sentences) > 0 && source.Sentences[0].Text == source.Title
		if source.Title != v.labels[i].Name && !repeated {
			drawn[i].Title = strings.TrimSpace(source.Title)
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
		return v.back[s.ID] != "" || v.dropped[s.ID] || v.figures[s.ID] != nil || v.nodes[s.ID]
	})
}

func (v *view) line(at place, shadeSteps []float64) components.Line {
	sentence := v.sentence(at)
	shade, _ := slices.BinarySearch(shadeSteps, sentence.Score)
	return components.Line{
		ID: sentence.ID, Token: v.token(at), Parts: v.parts(at, v.figures[sentence.ID]),
		Shade: shade, Reason: reasonText(sentence.Excluded),
		Back: v.back[sentence.ID], Chosen: v.chosen(sentence.ID), Dropped: v.dropped[sentence.ID],
	}
}

func reasonText(reason string) string {
	if reason == "related" {
		return "related link"
	}
	return strings.ReplaceAll(reason, "_", " ")
}

// parts cuts a sentence around its disputed figures.
func (v *view) parts(at place, figures []api.Figure) []components.Part {
	sentence := v.sentence(at)
	figures = slices.SortedFunc(slices.Values(figures), func(a, b api.Figure) int { return a.Start - b.Start })
	var parts []components.Part
	rest, from := sentence.Text, sentence.Start
	for _, figure := range figures {
		if figure.Start < from {
			continue
		}
		// Offsets count in the article, whose spacing the display text has lost,
		// so the figure is found by how often its text occurs before it.
		text := collapse(figure.Text)
		earlier := strings.Count(collapse(string(v.runes[at.article][from:figure.Start])), text)
		if pieces := strings.SplitN(rest, text, earlier+2); len(pieces) == earlier+2 {
			parts = append(parts, components.Part{Text: strings.Join(pieces[:earlier+1], text)}, components.Part{Text: text, Figure: true})
			rest, from = pieces[earlier+1], figure.End
		}
	}
	return append(parts, components.Part{Text: rest})
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }
