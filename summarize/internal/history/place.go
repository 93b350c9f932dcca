package history

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// placesOf returns the place nearest to a figure, with any that "and" joins to
// it. It looks after the figure in its clause, then before it, then further on.
func (t *Tracker) placesOf(s *sentence, f *figure.Figure) []int32 {
	from, to := s.clause(f)
	isPlace := func(n int) bool { return t.endsPlace(s, n) }
	at := -1
	for n := f.Last + 1; n < to && at < 0; n++ {
		if isPlace(n) && (s.located(n) || n+1 < to && !s.tokens[n+1].Is(term.Speech)) {
			at = n
		}
	}
	for n := f.First - 1; n >= 0 && at < 0; n-- {
		if n < from && slices.ContainsFunc(s.tokens[:n], func(t corpus.Token) bool { return t.Is(term.Casualty) }) {
			return nil // the places before are another toll's
		}
		if isPlace(n) {
			at = n
		}
	}
	for n := to; n < len(s.tokens) && at < 0 && !s.tokens[n].Is(term.Speech); n++ {
		if isPlace(n) && s.located(n) {
			at = n
		}
	}
	if at < 0 {
		return nil
	}
	places := []int32{s.tokens[at].Term()}
	const reach = 6
	for n := max(at-reach, 0); n < min(at+reach+1, len(s.tokens)); n++ {
		if n != at && isPlace(n) && s.find(conjunction, min(n, at), max(n, at)) >= 0 {
			places = append(places, s.tokens[n].Term())
		}
	}
	slices.Sort(places)
	return places
}

// placesAround returns the places that a sentence which names none may be about.
func (t *Tracker) placesAround(i int32) (places []int32) {
	first := t.corpus.ArticleOf(i).First
	for _, j := range []int32{first, max(i-1, first)} {
		s := t.sentence(j)
		for n, token := range s.tokens {
			if t.endsPlace(&s, n) {
				places = append(places, token.Term())
			}
		}
	}
	return places
}

func (t *Tracker) endsPlace(s *sentence, n int) bool {
	return s.tokens[n].Name() && !s.continues(n+1) && (s.located(n) || t.isPlace(s.tokens[n].Term()))
}

// located reports whether the name that ends at word n follows "in" or the like,
// with at most two small words between: "in the northern Philippines".
func (s *sentence) located(n int) bool {
	for s.continues(n) {
		n--
	}
	for m := n - 1; m >= max(n-3, 0) && !s.tokens[m+1].Paused() && !s.tokens[m].Capital() || m == 0 && n <= 3; m-- {
		if s.entry(m).cue&locative != 0 {
			return true
		}
		if m == n-1 && s.tokens[m].Stop() && (m == 0 || s.entry(m-1).cue&locative == 0) {
			break // "in floods from Mitch"
		}
	}
	return false
}

// isPlace reports whether a name is often located. It looks at its first uses.
func (t *Tracker) isPlace(name int32) bool {
	const sample, oneIn = 24, 5
	is, known := t.places[name]
	if !known {
		holders := t.matcher.Holders(name)
		holders = holders[:min(len(holders), sample)]
		located := 0
		for _, i := range holders {
			s := t.sentence(i)
			if n := slices.IndexFunc(s.tokens, func(t corpus.Token) bool { return t.Term() == name }); n >= 0 && s.located(n) {
				located++
			}
		}
		is = located*oneIn >= max(len(holders), 1)
		t.places[name] = is
	}
	return is
}

// names returns the last term of each name.
func (s *sentence) names() (names []int32) {
	for n, token := range s.tokens {
		if token.Name() && !s.continues(n+1) {
			names = append(names, token.Term())
		}
	}
	return names
}
