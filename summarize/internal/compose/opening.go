package compose

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// openingPlace sets the features of sentence i, as an opening, that need only its terms and its place.
func (k *Composer) openingPlace(i int32, v *Vector) {
	const top = 20 // sentences
	c, s, a := k.Corpus, &k.Sentences[i], k.ArticleOf(i)
	v[oBias], v[oPosition], v[oLead], v[oRank] = 1, fitted.Log(1+c.Position(i)), fitted.Flag(k.ranking.Leads(i)), k.rankInArticle(i)
	v[oEchoes], v[oSources], v[oLength] = k.echoes(i), fitted.Log(min(max(c.Sources, 1), 25)), fitted.Log(min(max(a.End-a.First, 10), 100))
	v[oRunning] = fitted.Flag(k.ranking.Recency != nil)
	terms := c.Terms.Row(i)
	for _, t := range terms {
		v[oTheme] += fitted.Log(max(len(k.Between(t, a.First, min(a.First+top, a.End))), 1)) / float32(len(terms)+1)
	}
	var names float32
	for _, token := range c.Tokens.Row(i) {
		names += fitted.Flag(token.Name())
	}
	text, _ := c.Text(i)
	v[oShort], v[oColon], v[oNames] = ramp(float32(s.Words), 18, 8), fitted.Flag(strings.Contains(text, ": ")), fitted.Log(1+names)
	v[oWeekday], v[oAside] = fitted.Flag(s.Holds&term.Weekday != 0), fitted.Flag(s.Flags&read.Aside != 0)
}

// openingWording sets the other features of sentence i as an opening.
func (r *reader) openingWording(line *Line, v *Vector) {
	i := line.Sentence
	day := r.ArticleOf(i).Day
	v[oFresh] = fitted.Flag(!day.IsZero() && slices.ContainsFunc(r.Time(i).Dates, func(d date.Date) bool {
		return !d.Aside && d.Precision == date.Day && d.From.Sub(day).Abs() <= 48*time.Hour
	}))
	first, _ := r.View(i).Phrase(0)
	v[oNew], v[oPast], v[oRecalled] = fitted.Flag(first&lang.Introducing != 0), fitted.Flag(r.Time(i).Tense == date.Past), fitted.Flag(r.Styles(i)&lang.Recalling != 0)
	v[oDoubt] = line.Doubt
}

// rankInArticle is the log of sentence i's score as a share of its article's best.
func (k *Composer) rankInArticle(i int32) float32 {
	article := k.Sentences[i].Article
	if k.best[article] == 0 {
		a := &k.Articles[article]
		k.best[article] = slices.Max(k.ranking.Score[a.First:a.End]) + 1e-12
	}
	return fitted.Log(k.ranking.Score[i]/k.best[article] + 0.01)
}

// echoes rises from 0 with the other sources that open with sentence i's terms.
func (k *Composer) echoes(i int32) float32 {
	terms, sum := k.Terms.Row(i), 0.0
	for _, t := range terms {
		sum += math.Sqrt(float64(max(k.ranking.Openers[t]-1, 0)))
	}
	return fitted.Log(1 + sum/math.Sqrt(float64(len(terms)+1)))
}

// isTopic reports whether half the sources open with a term, so that it means one
// thing in them all.
func (k *Composer) isTopic(t int32) bool { return 2*int(k.ranking.Openers[t]) >= k.Sources }
