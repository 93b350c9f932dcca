// Package dataset reads the evaluation sets, for the fit and the benchmarks.
package dataset

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// Cluster is a request with the summaries that people wrote for it.
type Cluster struct {
	ID              any
	Articles, Known []Article
	Words           int
	Query, Language string
	References      []string
}

// Article is one of a cluster. Published is a day, or empty.
type Article struct {
	Text, Title, Published string
	Headings               []string
}

// Read returns the records of a JSON Lines file.
func Read[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var records []T
	for lines := json.NewDecoder(file); lines.More(); {
		var record T
		if err := lines.Decode(&record); err != nil {
			return nil, fmt.Errorf("%s, record %d: %w", path, len(records)+1, err)
		}
		records = append(records, record)
	}
	return records, nil
}

// Inputs returns the articles, and then the known ones.
func (c *Cluster) Inputs() (inputs []corpus.Input) {
	for n, a := range slices.Concat(c.Articles, c.Known) {
		published, _ := time.Parse(time.DateOnly, a.Published) // zero without one
		text := read.Input{Text: a.Text, Title: a.Title, Language: c.Language, Headings: a.Headings}
		inputs = append(inputs, corpus.Input{Input: text, Published: published, Known: n >= len(c.Articles)})
	}
	return inputs
}
