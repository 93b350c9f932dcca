package match

import (
	_ "embed"
	"math"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
)

// The features of a pair. Each is the same whichever sentence comes first.
const (
	bias        = iota
	cosine      // of the aligned units
	mass        // their weight
	longMass    // that of long words, which are rarer in the language
	numberMass  // that of figures and dates
	wordPairs   // shared pairs of neighbouring words, function words included
	size        // the weight of all the units
	otherDates  // each has a date that the other lacks
	leastLead   // how much more alike the two are than one is to the other's neighbours,
	mostLead    // for the sentence with the closer rival and for the other
	action      // the weight of their weightiest shared verb
	nameMass    // that of shared names, which tell only the topic
	behind      // the least lead where it is none
	setting     // how alike the sentences before them are, and those after
	witness     // how like both a third source's sentence is
	apartInText // the distance between their places, as shares of their articles
	early       // one of them is near its article's start
	brief       // one article is so short that any word of it looks telling
	features
)

// Vector holds a pair's features, or a model's weights.
type Vector [features]float32

// names are those of the features in weights.json.
var names = [features]string{
	"bias", "cosine", "mass", "long mass", "number mass", "word pairs", "size", "other dates", "least lead", "most lead",
	"action", "name mass", "behind", "setting", "witness", "apart in text", "early", "brief",
}

//go:embed weights.json
var weights []byte

// Model gives the likeness of a pair. The fit sets its bias so that a half is enough to link two sentences.
var Model = fitted.New(weights, names[:])

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// features describes how much the two sentences share, and how they stand in their articles.
func (p *pair) features() (f Vector) {
	const longWord = 10 // bytes
	f[bias], f[cosine] = 1, 1
	for _, s := range [2]*side{&p.a, &p.b} {
		s.weigh(p.index)
		var shared, total float32
		for x := range s.units {
			u := &s.units[x]
			if u.is(credit) {
				continue
			}
			if total += u.weight; s.links[x] == alone {
				continue
			}
			f[action], f[nameMass] = max(f[action], fitted.Flag(u.is(verb))*u.weight), f[nameMass]+fitted.Flag(u.kind == name)*u.weight
			if shared += u.weight; u.kind > name {
				f[numberMass] += u.weight
			} else {
				f[longMass] += u.weight * float32(min(u.end-u.start, longWord)) / longWord
			}
		}
		f[mass] += shared
		f[size] += sqrt(total)
		f[cosine] *= shared / (total + 1e-6)
	}
	c, i, j := p.Corpus, p.a.sentence, p.b.sentence
	f[wordPairs] = sharedPairs(c.Tokens.Row(i), c.Tokens.Row(j))
	for _, n := range [...]int{cosine, mass, longMass, numberMass, wordPairs} {
		f[n] = sqrt(f[n])
	}
	for _, by := range [...]int32{-1, 1} {
		if p.inArticle(i, i+by) && p.inArticle(j, j+by) {
			p.first.focus(i + by)
			f[setting] += p.first.overlap(j + by).cosine()
		}
	}
	p.first.focus(i)
	p.second.focus(j)
	own, rivalA, rivalB := p.first.overlap(j).cosine(), p.first.bestNeighbour(j), p.second.bestNeighbour(i)
	f[leastLead], f[mostLead] = own-max(rivalA, rivalB), own-min(rivalA, rivalB)
	f[behind] = min(f[leastLead], 0)
	f[witness], f[otherDates] = p.witness(), fitted.Flag(p.rivalDates())
	length := func(i int32) float32 { return float32(c.ArticleOf(i).End - c.ArticleOf(i).First) }
	apart := float32(c.Position(i))/length(i) - float32(c.Position(j))/length(j)
	f[apartInText], f[early] = max(apart, -apart), 1/float32(1+min(c.Position(i), c.Position(j)))
	f[brief] = 1 / sqrt(min(length(i), length(j)))
	return f
}

func sharedPairs(a, b []corpus.Token) (pairs float32) {
	a, b = a[:min(len(a), mostTokens)], b[:min(len(b), mostTokens)]
	// Few pairs are shared, so a set of the hashes of b's spares most searches.
	var inB [256]bool
	hash := func(tokens []corpus.Token, n int) uint8 { return uint8(37*tokens[n-1].Term() + tokens[n].Term()) }
	for y := 1; y < len(b); y++ {
		inB[hash(b, y)] = true
	}
	for x := 1; x < len(a); x++ {
		if !inB[hash(a, x)] {
			continue
		}
		for y, t := 1, a[x].Term(); y < len(b); y++ {
			if t == b[y].Term() && a[x-1].Term() == b[y-1].Term() {
				pairs++
			}
		}
	}
	return pairs
}

// inArticle reports whether sentence j is in the article of sentence i.
func (x *index) inArticle(i, j int32) bool {
	article := x.ArticleOf(i)
	return j >= article.First && j < article.End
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
	c, i, j := p.Corpus, p.a.sentence, p.b.sentence
	for _, t := range c.Terms.Row(i) {
		if holders := p.Holders(t); p.second.own[t] > 0 && len(holders) <= mostHolders {
			for _, k := range holders {
				if source := c.SourceOf(k); source != c.SourceOf(i) && source != c.SourceOf(j) {
					best = max(best, min(p.first.overlap(k).cosine(), p.second.overlap(k).cosine()))
				}
			}
		}
	}
	return best
}
