package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
	"github.com/verbatim-summarizer/verbatim/summarize/cmd/internal/logistic"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank/concept"
)

// cluster is a request with the summaries that people wrote for it.
type cluster struct {
	summarize.Options
	ID              any
	Articles, Known []struct{ Text, Title, Published string }
	References      []string

	// family is the set's name up to a hyphen. The MultiLing sets share one,
	// because they are translations of each other.
	set, family string
	index       int
	examples    []logistic.Example
}

var summarizer = summarize.New()

// readSet reads a file of clusters, and finds the truth about their concepts.
func readSet(path string) (set []*cluster, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	name, concepts := strings.TrimSuffix(filepath.Base(path), ".jsonl"), 0
	for lines := json.NewDecoder(file); lines.More(); {
		c := &cluster{set: name, family: strings.Split(name, "-")[0], index: len(set)}
		if err = lines.Decode(c); err == nil {
			_, err = c.summarize(c.observe)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, record %d: %w", path, len(set)+1, err)
		}
		set, concepts = append(set, c), concepts+len(c.examples)
	}
	// A set counts by the square root of its references, so that the largest does not decide alone.
	for _, c := range set {
		for i := range c.examples {
			c.examples[i].Weight = math.Sqrt(float64(len(set)*len(set[0].References))) / float64(concepts)
		}
	}
	return set, nil
}

func (c *cluster) observe(concepts *concept.Set) *concept.Vector {
	for id, share := range concepts.Shares(c.References) {
		var features concept.Vector
		concepts.Features(int32(id), &features)
		c.examples = append(c.examples, logistic.Example{Features: features[:], Truth: min(float64(share), 1)})
	}
	return concept.Fitted()
}

func (c *cluster) summarize(trial func(*concept.Set) *concept.Vector) (string, error) {
	var articles []summarize.Article
	for i, a := range slices.Concat(c.Articles, c.Known) {
		published, _ := time.Parse(time.DateOnly, a.Published) // the sets give a day or nothing
		articles = append(articles, summarize.Article{Text: a.Text, Title: a.Title, Published: published, Known: i >= len(c.Articles)})
	}
	result, err := summarizer.Summarize(concept.WithTrial(context.Background(), trial), articles, c.Options)
	if err != nil {
		return "", err
	}
	var sentences []string
	for _, s := range result.Summary {
		sentences = append(sentences, s.Display)
	}
	return strings.Join(sentences, " "), nil
}
