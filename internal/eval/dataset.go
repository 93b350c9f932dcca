// Package eval measures summaries against those that people wrote.
package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// longestRecord is in bytes of text.
const longestRecord = 256 << 20

// Cluster is a request with the summaries that people wrote for it.
type Cluster struct {
	ID string
	// Articles ends with the known ones.
	Articles   []summarize.Article
	Options    summarize.Options
	References []string
}

type wireArticle struct {
	Text, Title, Published string
	Headings               []string
	Known                  bool
}

type wireCluster struct {
	ID               any
	Articles, Known  []wireArticle
	Sentences, Words int
	Percent          float64
	Query, Language  string
	References       []string
}

// ReadClusters reads a JSON Lines file, each line a request with "references".
func ReadClusters(path string) ([]Cluster, error) {
	records, err := readRecords[wireCluster](path)
	if err != nil {
		return nil, err
	}
	clusters := make([]Cluster, len(records))
	for i, record := range records {
		if clusters[i], err = record.cluster(i); err != nil {
			return nil, fmt.Errorf("%s, record %d: %w", path, i+1, err)
		}
	}
	return clusters, nil
}

func readRecords[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var records []T
	for line, err := range (api.Limits{TextBytes: longestRecord}).Lines(file) {
		if err != nil {
			return nil, err
		}
		if !utf8.Valid(line) {
			return nil, fmt.Errorf("%s, record %d: JSON must be UTF-8", path, len(records)+1)
		}
		var record T
		err := json.Unmarshal(line, &record)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return nil, fmt.Errorf("%s, record %d: %q cannot be this %s", path, len(records)+1, strings.ToLower(wrong.Field), wrong.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, record %d: each line must be one JSON object: %w", path, len(records)+1, err)
		}
		records = append(records, record)
	}
	if records == nil {
		return nil, fmt.Errorf("%s is empty", path)
	}
	return records, nil
}

func (w *wireCluster) cluster(index int) (Cluster, error) {
	c := Cluster{
		ID: fmt.Sprint(index + 1), References: w.References,
		Options: summarize.Options{Sentences: w.Sentences, Words: w.Words, Percent: w.Percent, Query: w.Query, Language: w.Language},
	}
	if w.ID != nil {
		c.ID = fmt.Sprint(w.ID)
	}
	if len(w.References) == 0 || slices.Contains(w.References, "") {
		return c, errors.New(`"references" must hold at least one summary, and no empty one`)
	}
	for i, a := range slices.Concat(w.Articles, w.Known) {
		article := summarize.Article{Text: a.Text, Title: a.Title, Headings: a.Headings, Known: a.Known || i >= len(w.Articles)}
		if a.Published != "" {
			var ok bool
			if article.Published, ok = ingest.ParseDate(a.Published); !ok {
				return c, fmt.Errorf(`"published" must be a date such as 2011-05-10, not %q`, a.Published)
			}
		}
		c.Articles = append(c.Articles, article)
	}
	return c, nil
}

// Given is another system's summary of the cluster with the same id.
type Given struct {
	ID              any
	System, Summary string
	// Set names the cluster's set, in a file that holds several.
	Set string
}

// ReadGiven reads a JSON Lines file, each line with "id", "system" and "summary".
func ReadGiven(path string) ([]Given, error) { return readRecords[Given](path) }
