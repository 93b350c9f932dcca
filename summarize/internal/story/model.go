package story

import (
	_ "embed"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// names lists the features of two groups, in the order of a Vector.
var names = [...]string{
	"bias", "term cosine", "term cosine squared", "term cosine by pile", "pile", "rivals", "lone rival",
	"tighter", "looser", "name cohesion", "smaller", "larger", "shorter",
}

// Vector holds a value or a weight for each feature.
type Vector [len(names)]float32

//go:embed weights.json
var weights []byte

// Model gives the odds that two groups tell one story.
var Model = fitted.New(weights, names[:])

// logs are the logarithms of a group's size, of the mean cosines within it, and
// of the share of keyTerms that its articles have.
type logs struct{ size, cohesion, nameCohesion, length float32 }

func (g *group) takeLogs() {
	const largest = 14 // of the groups that the model is fitted on; past it, two halves of one story would stay apart
	g.logs = logs{length: fitted.Log((g.terms + 1) / (g.size * (keyTerms + 1)))}
	if g.size > 1 {
		g.logs.size, g.logs.cohesion = fitted.Log(min(g.size, largest)), fitted.Log(g.inner.terms/(g.size*g.size))
	}
	if g.named > 1 {
		g.logs.nameCohesion = fitted.Log(g.inner.names / (g.named * g.named))
	}
}

// features describes two groups with the given cosines between them.
func (p *Pile) features(a, b *group, between cosines) Vector {
	const (
		floor = 0.02 // keeps the logarithm of a faint cosine in bounds
		// wordsAlone is the most that a cosine counts for between groups that have
		// several names and share none: two fires are told in much the same words.
		wordsAlone, several = 0.08, 2
	)
	mean := between.terms / (a.size * b.size)
	if between.names == 0 && min(a.names/a.size, b.names/b.size) >= several {
		mean = min(mean, wordsAlone)
	}
	terms, x, y := fitted.Log(mean+floor), &a.logs, &b.logs
	rivals, loneRival := rivalry(a, b, between)
	return Vector{
		1, terms, terms * terms, terms * p.scale, p.scale, rivals, loneRival,
		max(x.cohesion, y.cohesion), min(x.cohesion, y.cohesion), x.nameCohesion + y.nameCohesion,
		min(x.size, y.size), max(x.size, y.size), min(x.length, y.length),
	}
}

// rivalry, from 0 to 1, is high when the articles of each group agree on their
// main names and those are not the other group's, as with two earthquakes. It is
// given as lone if a group has but one article with names, which shows less.
func rivalry(a, b *group, between cosines) (both, lone float32) {
	// contrast is how many times better a group must agree with itself than with the other.
	const contrast = 6
	if min(a.named, b.named) == 0 || max(a.named, b.named) == 1 {
		return 0, 0
	}
	lead := max(min(a.agreement(), b.agreement())-contrast*between.names/(a.named*b.named), 0)
	if min(a.named, b.named) == 1 {
		return 0, lead * lead
	}
	return lead * lead, 0
}

// agreement is the mean name cosine of a group's articles with each other.
func (g *group) agreement() float32 {
	if g.named == 1 {
		return 1
	}
	return (g.inner.names - g.named) / (g.named * (g.named - 1))
}

// odds returns the logarithm of the odds that two groups tell one story.
func (p *Pile) odds(a, b *group, between cosines) float32 {
	features := p.features(a, b, between)
	return fitted.Odds(Model.Weights(), features[:])
}
