package desk

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// disputeWords holds the flag and the heading for each way to disagree.
var disputeWords = map[export.DisputeKind][2]string{
	export.OtherFigure:    {"Figures differ", "Another figure"},
	export.OtherStatement: {"Disputed", "Says otherwise"},
	export.LaterFigure:    {"Since updated", "A later figure"},
	export.EarlierFigure:  {"Updated figure", "An earlier figure"},
}

func (v *view) choice(choice api.Choice, evidence export.Evidence) components.Choice {
	drawn := components.Choice{Quote: v.quote(choice.ID), Sources: evidence.Sources, Pinned: choice.Pinned, Known: choice.Known}
	drawn.Written, drawn.Parts = drawn.Parts, v.displayed(choice)
	drawn.Place = export.Place(choice, v.sources, "")
	stance := "confirms"
	for _, dispute := range evidence.Disputes {
		words := disputeWords[dispute.Kind]
		drawn.Disputes = append(drawn.Disputes, components.Dispute{Flag: words[0], Heading: words[1], Rivals: v.bearOn(choice, "differs", dispute.Rivals)})
		stance = "agrees"
	}
	drawn.Also = v.bearOn(choice, stance, evidence.Also)
	at := v.places[choice.ID]
	related := v.bearOn(choice, "compare", evidence.Related)
	for _, other := range related {
		comparison := components.Comparison{Other: other}
		comparison.Own, comparison.Other.Parts = compare(v.sentence(at).Text, other.Text())
		drawn.Related = append(drawn.Related, comparison)
	}
	for _, echo := range slices.Concat(drawn.Also, related) {
		if echo.Token != "" {
			drawn.Echoes = append(drawn.Echoes, echo.Token)
		}
	}
	for _, id := range v.request.OmitNotes {
		if sentence, note := splitID(id); sentence == choice.ID && drawn.Token != "" {
			drawn.Unnoted = append(drawn.Unnoted, v.token(at, note))
		}
	}
	sentences := v.sources[at.article].Sentences
	if i := at.sentence - 1; i >= 0 && sentences[i].Excluded == "" {
		drawn.Before = sentences[i].Text
	}
	if i := at.sentence + 1; i < len(sentences) && sentences[i].Excluded == "" {
		drawn.After = sentences[i].Text
	}
	return drawn
}

// bearOn quotes sentences that bear on a chosen one, and has them lead back to it.
func (v *view) bearOn(choice api.Choice, stance string, spans []api.Span) []components.Quote {
	ids := make([]string, len(spans))
	for i, span := range spans {
		if ids[i] = span.ID; v.back[span.ID] == "" {
			v.back[span.ID], v.stances[span.ID] = choice.ID, stance
		}
	}
	quotes := v.quotes(ids)
	for i, quote := range quotes {
		quotes[i].Offered = v.live() && !v.chosen(quote.ID) && !sameWords(quote.Text(), choice.Text)
	}
	return quotes
}

func (v *view) chosen(id string) bool { return v.back[id] == id }

func (v *view) sentence(at place) api.Sentence { return v.sources[at.article].Sentences[at.sentence] }

func (v *view) quote(id string) components.Quote {
	at := v.places[id]
	v.cited[id] = true
	return components.Quote{
		ID: id, Token: v.token(at, ""), Source: v.labels[at.article],
		Parts: v.written(at, v.figures[id]), Original: export.Link(v.sources[at.article].URL, v.sentence(at).Text),
	}
}

// quotes draws each of the sentences once.
func (v *view) quotes(ids []string) []components.Quote {
	var quotes []components.Quote
	seen := map[string]bool{}
	for _, id := range ids {
		if _, exists := v.places[id]; exists && !seen[id] {
			quotes, seen[id] = append(quotes, v.quote(id)), true
		}
	}
	return quotes
}

// token names a sentence, or a note of it. It is empty for one that cannot be marked.
func (v *view) token(at place, note string) string {
	if v.sources[at.article].Known || !v.live() {
		return ""
	}
	t := tokenOf(v.sentence(at), v.labels[at.article].Key)
	t.note = note
	return t.String()
}

// written cuts a sentence, as its source has it, around the given figures.
func (v *view) written(at place, figures []api.Figure) []components.Part {
	return v.withFigures([]components.Part{{Text: v.sentence(at).Text}}, at, figures)
}

// displayed cuts a sentence, as a reader gets it, around its notes and disputed figures.
func (v *view) displayed(choice api.Choice) []components.Part {
	at, text := v.places[choice.ID], []rune(export.Display(choice))
	notes := slices.DeleteFunc(slices.Clone(choice.Notes), func(note api.Note) bool { return note.Shown == nil })
	slices.SortFunc(notes, func(a, b api.Note) int { return a.Shown.Start - b.Shown.Start })
	var parts []components.Part
	from := 0
	for _, note := range notes {
		if note.Shown.Start < from {
			continue
		}
		_, suffix := splitID(note.ID)
		drawn := &components.Note{Text: string(text[note.Shown.Start:note.Shown.End]), Token: v.token(at, suffix)}
		if note.Source != nil {
			if origin := v.quotes([]string{note.Source.ID}); len(origin) > 0 {
				drawn.Origin = &origin[0]
			}
		}
		parts = append(parts, components.Part{Text: string(text[from:note.Shown.Start])}, components.Part{Text: drawn.Text, Note: drawn})
		from = note.Shown.End
	}
	return v.withFigures(append(parts, components.Part{Text: string(text[from:])}), at, v.figures[choice.ID])
}

// withFigures cuts parts around a sentence's figures. Offsets count in the article,
// whose spacing the parts have lost, and their start may be trimmed. So a figure
// is found by how often its text occurs after it.
func (v *view) withFigures(parts []components.Part, at place, figures []api.Figure) []components.Part {
	end, open := v.sentence(at).End, len(parts) // Only parts[:open] are still to be searched.
	for _, figure := range slices.SortedFunc(slices.Values(figures), func(a, b api.Figure) int { return b.Start - a.Start }) {
		text := collapse(figure.Text)
		if figure.End > end || text == "" {
			continue
		}
		later := strings.Count(collapse(string(v.runes[at.article][figure.End:end])), text)
		for i := open - 1; i >= 0 && later >= 0; i-- {
			if parts[i].Note != nil {
				continue
			}
			pieces := strings.Split(parts[i].Text, text)
			cut := len(pieces) - 1 - later
			if later -= len(pieces) - 1; cut > 0 {
				parts = slices.Replace(parts, i, i+1, components.Part{Text: strings.Join(pieces[:cut], text)},
					components.Part{Text: text, Figure: true}, components.Part{Text: strings.Join(pieces[cut:], text)})
				end, open = figure.Start, i+1
			}
		}
	}
	return parts
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }
