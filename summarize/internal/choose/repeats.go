package choose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

const (
	// echoCosine is the overlap from which any two sentences on one point are a repeat.
	echoCosine = 0.33
	// longestStrict is the longest summary, in sentences, in which less overlap is one too.
	longestStrict = 8
)

// repeats reports whether candidate i tells again what the draft has told.
func (d *draft) repeats(i int32) bool {
	return d.repeated(i, func(j int32) bool { return d.retells(i, j) }) >= 0
}

// repeated returns a chosen sentence that is like sentence i and passes a test, or -1.
func (d *draft) repeated(i int32, test func(int32) bool) int32 {
	others := d.chosen
	if len(others) > mostJudged { // a search is then quicker than a look at each
		others = append(d.Matcher.Neighbours(i, echoCosine), d.Sentences[i].Twin)
	}
	if at := slices.IndexFunc(others, func(j int32) bool { return d.has(j) && test(j) }); at >= 0 {
		return others[at]
	}
	return -1
}

// retells reports whether a reader would feel told twice by two sentences.
func (p *Pool) retells(i, j int32) bool {
	cosine := p.Matcher.Cosine(i, j)
	if cosine < match.LeastCosine {
		return false
	}
	m := p.Matcher.Judge(i, j)
	if p.advances(i, j) || p.advances(j, i) { // each turn of a story is told in much the same words, but for its verb
		return m.Relation > match.Related || m.Relation == match.Related && m.SameVerb
	}
	if m.Relation != match.Neither {
		return true
	}
	// In a long summary, or from one author, an echo may bring enough that is new.
	strict := p.goal.Expected(p.Corpus) <= longestStrict && p.Sentences[i].Article != p.Sentences[j].Article
	return m.Echoes() && (strict || cosine >= echoCosine)
}

// advances reports whether sentence i is the lead of a later day than that of j, in a running story.
func (p *Pool) advances(i, j int32) bool {
	recency, s := p.Ranking.Recency, p.Sentences
	return recency != nil && p.Ranking.Leads(i) && recency[s[i].Article] > recency[s[j].Article]
}
