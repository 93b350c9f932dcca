package export

import (
	"cmp"
	"slices"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Display is a sentence as a reader gets it. One that was saved without a display reads as written.
func Display(choice api.Choice) string { return cmp.Or(choice.Display, choice.Text) }

// DisputeKind is a way in which a source disagrees with a summary sentence.
type DisputeKind int

// The kinds, the gravest first. The last two are a toll that grew between dated articles.
const (
	OtherStatement DisputeKind = iota
	OtherFigure
	LaterFigure
	EarlierFigure
)

// Dispute holds the sentences that disagree in one way.
type Dispute struct {
	Kind   DisputeKind
	Rivals []api.Span
}

// Evidence is who stands for and against a summary sentence. The page, paper and
// every export take it from here.
type Evidence struct {
	// Sources counts the independent sources that agree, the sentence's own included.
	Sources  int
	Also     []api.Span
	Disputes []Dispute
	// Related holds the sentences on the same point, of which nothing is claimed.
	Related []api.Span
}

// EvidenceFor sorts out a sentence's evidence, given its story's differences. A
// saved summary may list a rival among those that agree, and is not believed.
func EvidenceFor(choice api.Choice, differences []api.Difference) Evidence {
	rivals, kinds := slices.Clone(choice.DisputedBy), map[string]DisputeKind{}
	// A rival that no difference describes is taken to be of the same kind as the others.
	usual := OtherStatement
	for _, difference := range differences {
		for side, claim := range difference.Sentences {
			if other := difference.Sentences[1-side]; claim.ID == choice.ID {
				kinds[other.ID] = kindOf(difference, side)
				rivals, usual = append(rivals, other.Span), min(kinds[other.ID], OtherFigure)
			}
		}
	}
	slices.SortStableFunc(rivals, func(a, b api.Span) int { return cmp.Or(a.Article-b.Article, a.Start-b.Start) })
	rivals = slices.CompactFunc(rivals, func(a, b api.Span) bool { return a.ID == b.ID })
	also := without(choice.Also, rivals)
	evidence := Evidence{Sources: max(choice.Sources-(len(choice.Also)-len(also)), 1), Also: also, Related: without(choice.Related, rivals)}
	for kind := OtherStatement; kind <= EarlierFigure; kind++ {
		ofKind := slices.DeleteFunc(slices.Clone(rivals), func(rival api.Span) bool {
			its, described := kinds[rival.ID]
			return described && its != kind || !described && usual != kind
		})
		if len(ofKind) > 0 {
			evidence.Disputes = append(evidence.Disputes, Dispute{kind, ofKind})
		}
	}
	return evidence
}

func without(spans, others []api.Span) []api.Span {
	return slices.DeleteFunc(slices.Clone(spans), func(span api.Span) bool { return holds(others, span.ID) })
}

func holds(spans []api.Span, id string) bool {
	return slices.ContainsFunc(spans, func(span api.Span) bool { return span.ID == id })
}

// BearsOn reports whether a difference is about a sentence of the summary.
func BearsOn(difference api.Difference, summary []api.Choice) bool {
	a, b := difference.Sentences[0].ID, difference.Sentences[1].ID
	return slices.ContainsFunc(summary, func(c api.Choice) bool {
		return c.ID == a || c.ID == b || holds(c.Also, a) && holds(c.DisputedBy, b) || holds(c.Also, b) && holds(c.DisputedBy, a)
	})
}

// kindOf says how the other side of a difference stands to the given one.
func kindOf(difference api.Difference, side int) DisputeKind {
	switch {
	case difference.Update:
		return [2]DisputeKind{LaterFigure, EarlierFigure}[side]
	case difference.Kind == "statement":
		return OtherStatement
	}
	return OtherFigure
}
