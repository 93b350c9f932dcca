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
	also := slices.DeleteFunc(slices.Clone(choice.Also), func(span api.Span) bool {
		return slices.ContainsFunc(rivals, func(rival api.Span) bool { return rival.ID == span.ID })
	})
	evidence := Evidence{Sources: max(choice.Sources-(len(choice.Also)-len(also)), 1), Also: also}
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
