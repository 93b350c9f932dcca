package history

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/figure"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Overtaken reports whether a later article has made sentence i out of date: it
// gives a toll that has since moved, or a plan whose time has come. by is the
// sentence that best gives the later state, or -1 if none does.
func (t *Tracker) Overtaken(ctx context.Context, i int32) (by int32, overtaken bool) {
	if day := t.corpus.ArticleOf(i).Day; day.IsZero() || !day.Before(t.last) {
		return -1, false
	}
	if t.givesToll(i) {
		if t.tolls == nil {
			t.tolls = t.replacedTolls(ctx)
		}
		if by, found := t.tolls[t.corpus.Sentences[i].Twin]; found {
			return by, true
		}
	}
	if date.TenseOf(t.corpus, i) == date.Past { // no plan
		return -1, false
	}
	setting := date.SettingOf(t.corpus, i)
	return t.Fulfilled(i, &setting)
}

func (t *Tracker) givesToll(i int32) bool {
	return t.corpus.Sentences[i].Holds&term.Casualty != 0 && slices.ContainsFunc(t.matcher.Figures.Of(i), func(f figure.Figure) bool { return f.Toll() })
}

// replacedTolls maps each sentence with an old toll to the one with the latest.
func (t *Tracker) replacedTolls(ctx context.Context) map[int32]int32 {
	all := slices.DeleteFunc(t.follow(ctx, t.givesToll), func(s *series) bool { return !s.latest().Figure.Toll() })
	newest, whole := make([]*reading, len(all)), map[string]*reading{}
	for n, s := range all {
		r := t.newest(s)
		if newest[n] = r; s.noun < 0 && r.largest && (whole[s.label] == nil || r.Figure.Value > whole[s.label].Figure.Value) {
			whole[s.label] = r
		}
	}
	replaced := map[int32]int32{}
	for n, s := range all {
		for m := range s.readings {
			r, by := &s.readings[m], newest[n]
			if w := whole[s.label]; w != nil && t.outgrows(w, s, r) {
				by = w
			}
			if _, found := replaced[r.Sentence]; !found && by.Day.After(r.Day) && by.Figure.Value != r.Figure.Value {
				replaced[r.Sentence] = by.Sentence
			}
		}
	}
	return replaced
}

// outgrows reports whether the greatest toll of all replaces a reading of another
// series. An article's largest toll stands for the whole event as it was known,
// even if the event has since spread to other places.
func (t *Tracker) outgrows(greatest *reading, s *series, r *reading) bool {
	if !r.leads || !greatest.Day.After(s.latest().Day) || greatest.Day.Sub(r.Day) > longestGap || t.otherEvent(s, greatest) {
		return false
	}
	named := greatest.running || slices.ContainsFunc(t.corpus.Tokens.Row(greatest.Sentence), corpus.Token.Name)
	return named && (greatest.places == nil || r.places == nil) && t.oneSubject(s, greatest) || t.sharesEventName(r.Sentence, greatest.Sentence)
}

// sharesEventName reports whether two sentences share a name that is no place's.
func (t *Tracker) sharesEventName(i, j int32) bool {
	s := t.sentence(i)
	return slices.ContainsFunc(s.names(), func(name int32) bool { return !t.isPlace(name) && t.holds(j, name) })
}

// newest returns the reading that best tells a series' last figure: one that
// stands alone, high in its article, in an article that may be quoted.
func (t *Tracker) newest(s *series) *reading {
	c, points := t.corpus, s.points()
	last := points[len(points)-1]
	for _, p := range points {
		if p.Day.Equal(last.Day) && p.Figure.Value > last.Figure.Value {
			last = p
		}
	}
	cost := func(r *reading) int32 {
		const leaning, known = 20, 1000
		sentence, cost := &c.Sentences[r.Sentence], c.Position(r.Sentence)
		if sentence.Needs >= 0 || sentence.Flags&(read.Orphan|read.Quoted) != 0 {
			cost += leaning
		}
		if sentence.Known {
			cost += known
		}
		return cost
	}
	var best *reading
	for n := range s.readings {
		if r := &s.readings[n]; !r.Day.Before(last.Day) && r.Figure.Value == last.Figure.Value && (best == nil || cost(r) < cost(best)) {
			best = r
		}
	}
	return best
}

// Fulfilled reports whether sentence i, with its setting, tells a plan that a
// later article reports as done, or whose date is past by the latest article.
// by is that report, or -1.
func (t *Tracker) Fulfilled(i int32, plan *date.Setting) (by int32, fulfilled bool) {
	// A report need share less with a plan whose date shows that it is over.
	const leastCosine, leastWhenDue = 0.3, 0.2
	c, day := t.corpus, t.corpus.ArticleOf(i).Day
	if day.IsZero() || !day.Before(t.last) {
		return -1, false
	}
	earliest, due, planned := day, false, plan.Tense == date.Future
	for _, d := range plan.Dates {
		ahead := d.From.After(day) && !d.Aside
		if ahead || planned && !d.Spoken && !d.From.IsZero() && !d.Last().Before(day) {
			earliest, due = d.From, d.Last().Before(t.last)
			planned = planned || plan.Tense == date.Unknown
			break
		}
	}
	if !planned {
		return -1, false
	}
	by, best := int32(-1), float32(leastCosine)
	if due {
		best = leastWhenDue
	}
	for _, j := range t.matcher.Neighbours(i, best) {
		if later := c.ArticleOf(j).Day; later.After(day) && !later.Before(earliest) {
			if cosine := t.matcher.Cosine(i, j); cosine > best && t.reports(j, i, plan) {
				by, best = j, cosine
			}
		}
	}
	return by, due || by >= 0
}

// reports reports whether sentence j tells as past what sentence i plans.
func (t *Tracker) reports(j, i int32, plan *date.Setting) bool {
	report := date.SettingOf(t.corpus, j)
	planned, told := t.corpus.Tokens.Row(i), t.corpus.Tokens.Row(j)
	return report.Tense == date.Past && slices.ContainsFunc(report.Verbs, func(done date.Verb) bool {
		negated := slices.ContainsFunc(told[max(done.Token-3, 0):done.Token], func(t corpus.Token) bool { return t.Is(term.Negation) })
		// A verb that the plan has in the past too is background to both.
		same := func(tense date.Tense) bool {
			return slices.ContainsFunc(plan.Verbs, func(v date.Verb) bool {
				return v.Tense == tense && (v.Base == done.Base || planned[v.Token].Term() == told[done.Token].Term())
			})
		}
		return done.Tense == date.Past && !negated && same(date.Future) && !same(date.Past)
	})
}
