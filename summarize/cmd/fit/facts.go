package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// set is some articles on one topic, with the facts of their sentences.
type set struct {
	ID        string
	Articles  []struct{ Text string }
	Sentences []labelled

	// part is set for one that was cut from a set of the file.
	part bool
	// topic numbers the ids up to a hyphen, which sets on one story share.
	topic int
	pairs []pair // those of one link are together
	// same holds the links to an article that states most of a sentence's facts.
	same map[link]bool
}

type labelled struct {
	Article, Start, End int
	Facts               []int
}

// link leads from a sentence to another article.
type link struct{ sentence, article int32 }

// pair is two sentences that the matcher compares.
type pair struct {
	link     link
	features match.Vector
	// shared is the share of their facts that both state.
	shared float64
}

// truth counts a pair that shares a few of its facts as most of a match.
func (p *pair) truth() float64 {
	if p.shared == 0 {
		return 0
	}
	return min(0.3+1.2*p.shared, 1)
}

func (f *fitter) readFacts(ctx context.Context) (sets []*set, err error) {
	whole, err := dataset.Read[*set](filepath.Join(f.data, "labelled", "facts.jsonl"))
	var topics []string
	for _, s := range whole {
		topic, _, _ := strings.Cut(s.ID, "-")
		if !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
		s.topic, sets = slices.Index(topics, topic), append(sets, s)
		for first := 0; first+2 <= len(s.Articles); first += 2 {
			sets = append(sets, s.cut(first, len(s.Sentences)), s.cut(first, 3))
		}
	}
	for _, s := range sets {
		if err := s.observe(ctx, f); err != nil {
			return nil, fmt.Errorf("%s: %w", s.ID, err)
		}
	}
	return sets, err
}

// cut returns two of the articles up to so many sentences each, so that the
// model also sees few sources and short reports.
func (s *set) cut(first, sentences int) *set {
	part := &set{ID: s.ID, topic: s.topic, part: true, Articles: slices.Clone(s.Articles[first : first+2])}
	for n := range part.Articles {
		own := slices.DeleteFunc(slices.Clone(s.Sentences), func(l labelled) bool { return l.Article != first+n })
		end := 0
		for _, l := range own[:min(len(own), sentences)] {
			l.Article, end = n, l.End
			part.Sentences = append(part.Sentences, l)
		}
		part.Articles[n].Text = part.Articles[n].Text[:end]
	}
	return part
}

func (s *set) observe(ctx context.Context, f *fitter) error {
	inputs := make([]corpus.Input, len(s.Articles))
	for n, a := range s.Articles {
		inputs[n].Input = read.Input{Text: a.Text}
	}
	c, err := annotate.Read(ctx, inputs, f.cache)
	if err != nil {
		return err
	}
	m := match.New(annotate.New(c), 1)
	s.same = map[link]bool{}
	for i := range int32(len(c.Sentences)) {
		own, first := s.facts(c, i), len(s.pairs)
		for _, other := range s.Sentences {
			if int32(other.Article) != c.Sentences[i].Article && share(own, other.Facts) > 0.5 {
				s.same[link{i, int32(other.Article)}] = true
			}
		}
		m.Observe(i, func(j int32, features match.Vector) {
			if c.SourceOf(j) != c.SourceOf(i) {
				s.pairs = append(s.pairs, pair{link{i, c.Sentences[j].Article}, features, share(own, s.facts(c, j))})
			}
		})
		slices.SortStableFunc(s.pairs[first:], func(p, q pair) int { return int(p.link.article - q.link.article) })
	}
	return nil
}

// facts returns those of the labelled sentences that overlap sentence i.
func (s *set) facts(c *corpus.Corpus, i int32) (facts []int) {
	text, start := c.Text(i)
	for _, l := range s.Sentences {
		if int32(l.Article) == c.Sentences[i].Article && l.Start < start+len(text) && start < l.End {
			facts = append(facts, l.Facts...)
		}
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

func share(a, b []int) float64 {
	shared := 0
	for _, fact := range a {
		if slices.Contains(b, fact) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}
