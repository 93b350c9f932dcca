package main

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
)

type evalCmd struct {
	Files     []string `arg:"" name:"file" help:"JSON Lines: each line a request with \"references\", a list of summaries by people."`
	Cut       bool     `help:"Cut summaries and references at the line's word limit, as DUC and TAC do."`
	Summaries string   `placeholder:"FILE" help:"Score these summaries instead: JSON Lines with \"id\", \"system\" and \"summary\"."`
	Format    string   `enum:"text,json" default:"text" help:"Output format: text or json."`
}

func (c *evalCmd) Run(ctx context.Context, std *stdio) error {
	var rows []eval.Row
	for _, name := range c.Files {
		systems, err := c.score(ctx, name)
		if err != nil {
			return err
		}
		for _, system := range systems {
			rows = append(rows, eval.NewRow(strings.TrimSuffix(filepath.Base(name), ".jsonl"), system))
		}
	}
	if c.Format == "json" {
		return writeJSON(std.out, rows)
	}
	return eval.WriteTable(std.out, rows)
}

func (c *evalCmd) score(ctx context.Context, name string) ([]eval.System, error) {
	clusters, err := eval.ReadClusters(name)
	if err != nil {
		return nil, err
	}
	scorer := &eval.Scorer{Cut: c.Cut}
	if c.Summaries == "" {
		return eval.Run(ctx, clusters, scorer)
	}
	given, err := eval.ReadGiven(c.Summaries)
	if err != nil {
		return nil, err
	}
	return eval.RunGiven(clusters, given, scorer)
}
