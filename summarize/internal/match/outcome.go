package match

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Outcome reports whether sentence i tells a plan that is over: a later article
// reports on it in the past tense, or its date has passed by the latest article.
// by is that report, or -1.
func (m *Matcher) Outcome(i int32) (by int32, over bool) {
	// A report need share less with a plan whose date shows that it is over.
	const leastCosine, leastWhenDue = 0.3, 0.2
	c, day := m.Corpus, m.ArticleOf(i).Day
	mayPlan := c.Sentences[i].Holds&term.Plan != 0 && !day.IsZero() && day.Before(m.lastDay)
	if !mayPlan || m.Time(i).Tense == date.Past {
		return -1, false
	}
	plan := m.Time(i)
	earliest, due, planned := day, false, plan.Tense == date.Future
	for _, d := range plan.Dates {
		ahead := d.From.After(day) && d.OfEvent()
		if ahead || planned && !d.Spoken && !d.Last().Before(day) {
			earliest, due, planned = d.From, d.Last().Before(m.lastDay), true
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
	for _, o := range m.near(i, best) {
		later := c.ArticleOf(o.sentence).Day
		if later.After(day) && !later.Before(earliest) && o.cosine() > best && m.Time(o.sentence).Tense == date.Past {
			by, best = o.sentence, o.cosine()
		}
	}
	return by, due || by >= 0
}
