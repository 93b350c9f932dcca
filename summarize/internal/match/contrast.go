package match

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// denies reports whether either sentence negates a word that the other, which
// has no negation, holds.
func (x *Index) denies(i, j int32) bool {
	c := x.corpus
	if term.Key(c.Sentences[i].Holds^c.Sentences[j].Holds)&term.Negation == 0 {
		return false
	}
	if term.Key(c.Sentences[j].Holds)&term.Negation != 0 {
		i, j = j, i
	}
	negated := false
	for _, token := range c.Tokens.Row(i) {
		switch {
		case c.Is(token.Term(), term.Negation):
			negated = true
		case token.Stop():
		case negated && slices.Contains(c.Terms.Row(j), token.Term()):
			return true
		default:
			negated = false
		}
	}
	return false
}

// swaps reports whether two sentences are the same but for a word or two in
// one place that is not a figure, as "approved" and "blocked" are. It may be a
// synonym, but nothing here can tell that from the opposite.
func (x *Index) swaps(i, j int32) bool {
	a, b := x.corpus.Terms.Row(i), x.corpus.Terms.Row(j)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	const most = 3 // words on the two sides together
	return len(a) > 0 && len(b) > 0 && len(a)+len(b) <= most &&
		!x.corpus.Is(a[0], term.Number|term.Calendar|term.Casualty) && !slices.Contains(b, a[0])
}

// strangers reports whether each sentence has a name that the other's article
// never uses. Two storms or two matches are told in much the same words.
func (x *Index) strangers(i, j int32) bool { return x.foreignName(i, j) && x.foreignName(j, i) }

func (x *Index) foreignName(i, j int32) bool {
	c := x.corpus
	article := &c.Articles[c.SourceOf(j)]
	return slices.ContainsFunc(c.Tokens.Row(i)[1:], func(t corpus.Token) bool {
		if !t.Capital() || t.Stop() || c.Is(t.Term(), term.Calendar) || slices.Contains(c.Terms.Row(j), t.Term()) {
			return false
		}
		holders := x.Holders(t.Term())
		at, _ := slices.BinarySearch(holders, article.First)
		return at == len(holders) || holders[at] >= article.End
	})
}
