package summarize

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
)

// differ lists the figures that sources disagree on, and flags the chosen
// sentences that give one.
func (j *job) differ(ctx context.Context, chosen []int32) {
	disputed := map[int32]bool{}
	for _, found := range figure.Differences(ctx, j.corpus, chosen) {
		d := Difference{Kind: string(found.Figures[0].Kind)}
		for side, i := range found.Sentences {
			s, f := j.sentence(j.placeOf(i)), found.Figures[side]
			d.Sides[side] = Claim{Sentence: s, FigureStart: s.Start + f.Start, FigureEnd: s.Start + f.End}
			disputed[i] = true
		}
		j.result.Differences = append(j.result.Differences, d)
	}
	for n, i := range chosen {
		j.result.Summary[n].Differs = disputed[i]
	}
}
