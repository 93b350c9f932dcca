package timeline

import (
	"math"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// The shares of its score that a sentence keeps, for the kind of event that it tells.
const (
	// A lead tells the news of its day, or near it. Later sentences give background as well.
	leadShare, bodyShare = 0.7, 0.12
	// A dated sentence below the lead is often a detail.
	detailShare = 0.55
	// saidShare is for a sentence below the lead that dates only a statement.
	saidShare  = 0.35
	planShare  = 0.5
	vagueShare = 0.25
	// staleShare is for a plan that is reported as done.
	staleShare = 0.3
	// leastShare is what an event that is not weak keeps after all of them.
	leastShare = 0.2
	// mostDoubt is the highest chance of being no event that leaves one not weak.
	mostDoubt = 0.3
)

var precisionShare = [...]float64{date.Day: 1, date.Month: 0.45, date.Year: 0.15}

// event is a sentence that may become an entry.
type event struct {
	Entry
	score   float64
	setting *date.Setting
	// when is the date that its words give, if they give one. It is loose if that is
	// "last week" or "last year", which tell background more often than they date an event.
	when  date.Date
	loose bool
	// ownDay is set when its words give the day of the event itself.
	ownDay bool
	// weak is set when it is doubtful as an event of this story and date.
	weak bool
	// checked is set once the costlier checks have been applied to the score.
	checked bool
}

// dated gives a sentence the date of its event, or else that of its article.
func dated(c *annotate.Document, i int32) event {
	day := c.ArticleOf(i).Day
	e := event{Entry: Entry{Sentence: i, Period: date.Period{From: day}}, setting: c.Time(i)}
	when, found := e.setting.When(day)
	e.when, e.Planned = when, e.setting.Tense == date.Future
	e.loose = found && when.Form == date.Relative && (when.Precision == date.Week || when.Precision == date.Year)
	if found && !e.loose {
		e.Period, e.ByText = when.Period, true
		e.Planned = !day.IsZero() && when.From.After(day) || e.Planned && (day.IsZero() || when.Spoken || when.Holds(day))
		e.ownDay = when.Precision == date.Day && !when.Spoken && !e.Planned
	}
	return e
}

// event dates a sentence and weighs it. One that tells no event scores nothing.
func (s *Stages) event(i int32) event {
	c := s.Corpus
	e, leads, sentence := dated(s.Document, i), s.Ranking.Leads(i), &c.Sentences[i]
	var share float64
	switch {
	case e.ByText:
		if share = precisionShare[e.Precision]; !leads {
			share *= detailShare
		}
		if !leads && e.when.Spoken {
			share *= saidShare
		}
	case e.From.IsZero():
		return e
	case leads:
		share = leadShare
	case e.setting.Tense != date.Unknown && !e.setting.Vague && len(e.setting.Dates) == 0 && !e.setting.Undated:
		share = bodyShare
	default:
		return e
	}
	if e.Planned {
		share *= planShare
	}
	// A plan, or a sentence that points to some other time, is not of its article's day.
	if !e.ByText && (e.setting.Vague || e.elsewhen() || e.loose || e.Planned) {
		share *= vagueShare
	}
	doubt := float64(fitted.Chance(Model.Weights(), e.features(c)))
	if sentence.Flags&(read.Quoted|read.Aside|read.Orphan|read.Interrupted) != 0 {
		share = 0
	}
	if focus := s.Ranking.Focus; focus != nil {
		const offTopic = 0.05
		e.weak = focus.Answers(i) < 1 && share*focus.Answers(i) < leastShare
		share *= offTopic + focus.Answers(i)
	} else {
		share *= s.topic.share(i)
		e.weak = share < leastShare || doubt > mostDoubt
	}
	e.score = share * (1 - doubt) * (1 - doubt) * math.Sqrt(s.Ranking.Score[i])
	return e
}

// check lowers an event's score if it reads badly alone, is a plan since carried
// out, or only recalls what has a day of its own.
func (s *Stages) check(e *event) {
	e.checked = true
	if s.Composer.Needs(e.Sentence) >= 0 || s.recalls(e) {
		e.score = 0
		return
	}
	e.score *= 0.2 + 0.8*float64(s.Composer.Alone(e.Sentence))
	if e.Planned {
		if by, _ := s.Matcher.Outcome(e.Sentence); by >= 0 {
			e.score *= staleShare
		}
	}
}

// recalls reports whether an event without a day in its words is also told by an
// earlier article, or by a sentence that gives it another day.
func (s *Stages) recalls(e *event) bool {
	c := s.Corpus
	if e.ByText && e.Precision == date.Day {
		return false
	}
	return slices.ContainsFunc(s.Matcher.Matches(e.Sentence), func(m match.Match) bool {
		if !retells(m) {
			return false
		}
		other := s.event(m.Sentence)
		if other.From.IsZero() || other.Planned != e.Planned {
			return false
		}
		if e.ByText {
			return other.ByText && other.Precision < e.Precision && e.Holds(other.From)
		}
		fresh := s.Ranking.Leads(e.Sentence) && (!m.Rewords() || s.apart(e, &other))
		return other.From.Before(e.From) && !fresh && c.ArticleOf(m.Sentence) != c.ArticleOf(e.Sentence)
	})
}

// retells reports whether a match may tell the same event. The events of one story
// share many words, so it takes more than a summary's repeat does.
func retells(m match.Match) bool {
	const likeness = 0.35
	return m.Relation == match.Confirms || m.Relation != match.Conflicts && m.Likeness >= likeness
}

// apart reports whether two like events of different days are two: each has a day
// of its own and not only of a statement, or each gives a number that the other lacks.
func (s *Stages) apart(a, b *event) bool {
	adds := func(a, b *event) bool {
		return slices.ContainsFunc(s.Terms.Row(a.Sentence), func(t int32) bool {
			return s.Is(t, term.Number) && !slices.Contains(s.Terms.Row(b.Sentence), t)
		})
	}
	return a.ownDay && b.ownDay || adds(a, b) && adds(b, a)
}

// overlap is the share of their terms that two events have in common. Unlike the
// matcher's cosine it counts the story's own words in full, for they name the event.
func (s *Stages) overlap(a, b *event) float64 {
	x, y, shared := s.Terms.Row(a.Sentence), s.Terms.Row(b.Sentence), 0.0
	for _, t := range x {
		if slices.Contains(y, t) && !s.Is(t, term.Calendar) {
			shared++
		}
	}
	return shared / math.Sqrt(float64(len(x)*len(y)+1))
}
