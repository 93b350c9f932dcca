package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// System is one way of summarizing, with its scores on each cluster.
type System struct {
	Name   string
	Scores []Scores
}

type systems []System

func (all *systems) add(name string, scores Scores) {
	at := slices.IndexFunc(*all, func(s System) bool { return s.Name == name })
	if at < 0 {
		at, *all = len(*all), append(*all, System{Name: name})
	}
	(*all)[at].Scores = append((*all)[at].Scores, scores)
}

// Run scores Verbatim and the baselines on the clusters. If any cluster has a
// length, a query or known articles, it also scores Verbatim without them.
func Run(ctx context.Context, clusters []Cluster, scorer *Scorer) ([]System, error) {
	summarizer := summarize.New()
	var all systems
	variants := variantsFor(clusters)
	several := slices.ContainsFunc(clusters, func(c Cluster) bool { return len(c.Articles) > 1 })
	for _, c := range clusters {
		var m material
		for n, v := range variants {
			own := v.apply(c)
			own.Options.Detail = n == 0
			result, err := summarizer.Summarize(ctx, own.Articles, own.Options)
			if err != nil {
				return nil, fmt.Errorf("cluster %s: %w", c.ID, err)
			}
			if n == 0 {
				m = newMaterial(&c, result)
			}
			all.add(v.name, scorer.Score(text(result), c.References, m.language, m.words))
		}
		// "lead" is the one that is usual with the way of scoring.
		lead, otherName, other := m.lead(), "lead-last", m.lastLead()
		if scorer.Cut {
			lead, otherName, other = other, "lead-in-turn", lead
		}
		all.add("lead", scorer.Score(lead, c.References, m.language, m.words))
		if several {
			all.add(otherName, scorer.Score(other, c.References, m.language, m.words))
		}
		all.add("textrank", scorer.Score(m.textRank(scorer), c.References, m.language, m.words))
	}
	return all, nil
}

type variant struct {
	name  string
	apply func(Cluster) Cluster
}

func variantsFor(clusters []Cluster) []variant {
	isKnown := func(a summarize.Article) bool { return a.Known }
	variants := []variant{{"verbatim", func(c Cluster) Cluster { return c }}}
	if slices.ContainsFunc(clusters, func(c Cluster) bool { return c.Options.Sentences+c.Options.Words > 0 || c.Options.Percent > 0 }) {
		variants = append(variants, variant{"verbatim-default", func(c Cluster) Cluster {
			c.Options.Sentences, c.Options.Words, c.Options.Percent = 0, 0, 0
			return c
		}})
	}
	if slices.ContainsFunc(clusters, func(c Cluster) bool { return c.Options.Query != "" }) {
		variants = append(variants, variant{"verbatim-no-query", func(c Cluster) Cluster {
			c.Options.Query = ""
			return c
		}})
	}
	if slices.ContainsFunc(clusters, func(c Cluster) bool { return slices.ContainsFunc(c.Articles, isKnown) }) {
		variants = append(variants, variant{"verbatim-no-known", func(c Cluster) Cluster {
			c.Articles = slices.DeleteFunc(slices.Clone(c.Articles), isKnown)
			return c
		}})
	}
	return variants
}

func text(result *summarize.Result) string {
	sentences := make([]string, len(result.Summary))
	for i, s := range result.Summary {
		sentences[i] = s.Display
	}
	return strings.Join(sentences, " ")
}

// RunGiven scores other systems' summaries of the clusters.
func RunGiven(clusters []Cluster, given []Given, scorer *Scorer) ([]System, error) {
	byID := map[string]*Cluster{}
	for i := range clusters {
		byID[clusters[i].ID] = &clusters[i]
	}
	var all systems
	for _, g := range given {
		c := byID[fmt.Sprint(g.ID)]
		if c == nil {
			return nil, fmt.Errorf("a summary has the id %v, which no cluster has", g.ID)
		}
		all.add(g.System, scorer.Score(g.Summary, c.References, c.Options.Language, c.Options.Words))
	}
	return all, nil
}
