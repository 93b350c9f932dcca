package match

import (
	_ "embed"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// The features of a pair. Each is the same whichever sentence comes first.
const (
	bias        = iota
	mass        // the weight of the aligned units
	numberMass  // that of figures and dates
	size        // the weight of all the units
	otherDates  // each has a date that the other lacks
	lead        // how much more alike the two are than either is to the other's neighbours
	action      // the weight of their weightiest shared verb
	setting     // how alike the sentences before them are, and those after
	witness     // how like both a third source's sentence is
	apartInText // the distance between their places, as shares of their articles
	brief       // one article is so short that any word of it looks telling
	features
)

// Vector holds a pair's features, or a model's weights.
type Vector [features]float32

// names are those of the features in weights.json.
var names = [features]string{"bias", "mass", "number mass", "size", "other dates", "lead", "action", "setting", "witness", "apart in text", "brief"}

//go:embed weights.json
var weights []byte

// Model gives the likeness of a pair. The fit sets its bias so that a half is enough to link two sentences.
var Model = fitted.New(weights, names[:])

// features describes how much the two sentences share, and how they stand in their articles.
func (p *pair) features() (f Vector) {
	for _, s := range [2]*side{&p.a, &p.b} {
		s.weigh(p.index)
		var total float32
		for x := range s.units {
			u := &s.units[x]
			if u.is(credit) {
				continue
			}
			if total += u.weight; s.links[x] != alone {
				f[mass] += u.weight
				f[numberMass] += fitted.Flag(u.kind > name) * u.weight
				f[action] = max(f[action], fitted.Flag(u.is(verb))*u.weight)
			}
		}
		f[size] += fitted.Sqrt(total)
	}
	f[bias], f[mass], f[numberMass] = 1, fitted.Sqrt(f[mass]), fitted.Sqrt(f[numberMass])
	c, i, j := p.Corpus, p.a.sentence, p.b.sentence
	for _, by := range [...]int32{-1, 1} {
		if c.ArticleOf(i).Holds(i+by) && c.ArticleOf(j).Holds(j+by) {
			p.first.focus(i + by)
			f[setting] += p.first.overlap(j + by).cosine()
		}
	}
	p.first.focus(i)
	p.second.focus(j)
	f[lead] = p.first.overlap(j).cosine() - max(p.first.bestNeighbour(j), p.second.bestNeighbour(i))
	f[witness], f[otherDates] = p.witness(), fitted.Flag(p.rivalDates())
	length := func(i int32) float32 { return float32(c.ArticleOf(i).Len()) }
	apart := float32(c.Position(i))/length(i) - float32(c.Position(j))/length(j)
	f[apartInText], f[brief] = max(apart, -apart), 1/fitted.Sqrt(min(length(i), length(j)))
	return f
}

// bestNeighbour returns the highest cosine of the probe's sentence with one near j.
func (p *probe) bestNeighbour(j int32) (best float32) {
	const neighbours = 10
	article := p.ArticleOf(j)
	for k := max(article.First, j-neighbours); k < min(article.End, j+neighbours+1); k++ {
		if k != j && k != p.sentence {
			if o := p.overlap(k); o.shared > 0 {
				best = max(best, o.cosine())
			}
		}
	}
	return best
}

// witness returns the highest cosine that a third source's sentence has with
// both. It tries a few holders of each term that the two share.
func (p *pair) witness() (best float32) {
	const mostHolders = 20
	c, a, b := p.Corpus, p.SourceOf(p.a.sentence), p.SourceOf(p.b.sentence)
	for _, t := range c.Terms.Row(p.a.sentence) {
		if holders := p.Holders(t); p.second.own[t] > 0 && len(holders) <= mostHolders {
			for _, k := range holders {
				if source := c.SourceOf(k); source == a || source == b {
					continue
				}
				if first := p.first.overlap(k).cosine(); first > best {
					best = max(best, min(first, p.second.overlap(k).cosine()))
				}
			}
		}
	}
	return best
}
