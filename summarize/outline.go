package summarize

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/choose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// part is a section of an outline. An article without sections is one part.
type part struct {
	corpus.Section
	article int32
	// best is the highest score of its sentences, or 0 if none may be chosen.
	best float64
	// share is how many sentences of the length it gets.
	share int
}

// outlines reports whether an outline was asked for and can be given.
func (j *job) outlines() bool {
	return j.options.Outline && slices.ContainsFunc(j.corpus.Articles, func(a corpus.Article) bool {
		return a.Main != nil && a.Counts()
	})
}

// outline chooses from each main section in turn, as from a whole text.
func (r *report) outline(ctx context.Context) (*Result, error) {
	parts := r.parts()
	more := map[string]int{}
	for _, id := range r.options.More {
		more[id]++
	}
	var lines []compose.Line
	shares, words := r.spread(parts), r.goal.Words-r.goal.Spent
	for _, p := range parts {
		goal := r.goalOf(p, more[r.heading(p).ID])
		if goal.Sentences == 0 || ctx.Err() != nil {
			continue
		}
		// What a section leaves of its words goes to those after it.
		limited := r.goal.Words > 0 && p.share > 0
		if limited {
			goal.Sentences, goal.Words = 0, max(words*p.share/shares, 1)
		}
		own := r.choose(ctx, goal)
		if limited {
			used := 0
			for _, line := range own[:max(len(own)-goal.More, 0)] {
				used += line.Words
			}
			if shares -= p.share; used > words && goal.Pin == nil && goal.More == 0 && (lines != nil || shares > 0) {
				continue // not even one sentence fits
			}
			words -= used
		}
		lines = append(lines, own...)
	}
	r.concepts, r.nothingNew, r.goal.Sentences = nil, false, 0
	if len(more) > 0 {
		r.goal.Words = 0
	}
	result, err := r.write(ctx, lines)
	if err == nil {
		r.divide(parts)
	}
	return result, err
}

func (r *report) parts() (parts []part) {
	for n := range int32(len(r.corpus.Articles)) {
		a := &r.corpus.Articles[n]
		sections := a.Main
		if sections == nil && a.Len() > 0 {
			sections = []corpus.Section{{Range: a.Range}}
			sections[0].Span = -1
		}
		for _, s := range sections {
			p := part{Section: s, article: n}
			if hasProse(r.corpus.Sentences[s.First:s.End]) {
				p.best = slices.Max(r.stages.Ranking.Score[s.First:s.End])
			}
			parts = append(parts, p)
		}
	}
	return parts
}

// hasProse reports whether a section is more than a few scraps, as a title page or an index is not.
func hasProse(sentences []corpus.Sentence) bool {
	const enough = 30 // words
	words := 0
	return slices.ContainsFunc(sentences, func(s corpus.Sentence) bool {
		words += int(s.Words)
		return s.Flags&read.Orphan == 0 || words >= enough
	})
}

// spread shares the length among the parts, and returns the sum of their shares. Each gets one
// sentence, those that matter most first, and then the longer get more.
func (r *report) spread(parts []part) (shares int) {
	var open []*part
	for n := range parts {
		if parts[n].best > 0 {
			open = append(open, &parts[n])
		}
	}
	slices.SortStableFunc(open, func(a, b *part) int { return cmp.Compare(b.best, a.best) })
	want := len(open)
	if o := r.options; o.Sentences > 0 || r.goal.Words > 0 {
		want = min(max(o.Sentences+r.goal.Words/concept.TypicalWords, 1), len(r.corpus.Sentences))
	}
	open = open[:min(len(open), want)]
	// The shares grow with the root of the length, by the highest factor that keeps within the whole.
	share := func(p *part, factor int) int {
		const steps = 1 << 10
		return min(max(int(float64(factor)/steps*math.Sqrt(float64(p.Len()))), 1), p.Len())
	}
	factor := sort.Search(math.MaxInt32, func(factor int) bool {
		sum := 0
		for _, p := range open {
			sum += share(p, factor+1)
		}
		return sum > want
	})
	for _, p := range open {
		p.share = share(p, factor)
		shares += p.share
	}
	for _, p := range open { // sections of one length tie
		if shares < want && p.share < p.Len() {
			p.share, shares = p.share+1, shares+1
		}
	}
	return shares
}

// goalOf returns the goal of a part that is asked for so many more sentences.
func (r *report) goalOf(p part, more int) choose.Goal {
	within := func(sentences []int32) (own []int32) {
		for _, i := range sentences {
			if p.Holds(i) {
				own = append(own, i)
			}
		}
		return own
	}
	goal := choose.Goal{Within: p.Range, More: more, Pin: within(r.goal.Pin), Exclude: r.goal.Exclude, ExcludeWording: within(r.goal.ExcludeWording)}
	if goal.Sentences = max(p.share, len(goal.Pin)); goal.Sentences == 0 && more > 0 {
		goal.Sentences, goal.More = 1, more-1
	}
	return goal
}

// heading returns that of a part or, with no text, the place of its first sentence.
func (r *report) heading(p part) Sentence {
	if p.Span >= 0 {
		return r.sentence(place{p.article, p.Span})
	}
	first := r.sentence(r.placeOf(p.First))
	return Sentence{ID: first.ID, Article: first.Article, Start: first.Start, End: first.Start}
}

// divide puts the summary in the order of the text, and each sentence under its heading.
func (r *report) divide(parts []part) {
	summary := r.result.Summary
	order := func(a, b Sentence) int { return cmp.Or(a.Article-b.Article, a.Start-b.Start) }
	slices.SortStableFunc(summary, func(a, b Choice) int { return order(a.Sentence, b.Sentence) })
	excluded, first := r.goal.Excluded(r.corpus, r.stages.Matcher), 0
	for n, p := range parts {
		section := Section{Heading: r.heading(p), First: first, End: len(summary)}
		if n+1 < len(parts) {
			next := r.heading(parts[n+1])
			if next.Article != section.Heading.Article {
				next.Start = 0
			}
			section.End = sort.Search(len(summary), func(k int) bool { return order(summary[k].Sentence, next) >= 0 })
		}
		left := first - section.End
		for i := p.First; i < p.End; i++ {
			left += corpus.Bit(r.corpus.Sentences[i].Ranked() && !excluded(i))
		}
		section.Page, section.More = r.page(p.article, section.Heading.Start), left > 0
		if first = section.End; p.best > 0 || section.First < section.End {
			r.result.Outline = append(r.result.Outline, section)
		}
	}
}

// locate gives a sentence of the summary its section and its page.
func (r *report) locate(choice *Choice, p place) {
	if section := r.corpus.Articles[p.article].SectionAt(p.span); section != nil && section.Span >= 0 {
		choice.Section = r.text(place{p.article, section.Span})
	}
	choice.Page = r.page(p.article, choice.Start)
}

// page returns that of an offset in an article, or 0 if it has none.
func (r *report) page(article int32, offset int) int {
	return sort.SearchInts(r.corpus.Articles[article].Pages, offset+1)
}
