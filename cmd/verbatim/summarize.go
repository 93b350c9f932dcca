package main

import (
	"context"
	"fmt"

	"github.com/verbatim-summarizer/verbatim/internal/export"
)

type summarizeCmd struct {
	requestFlags

	Pin            []string `placeholder:"ID" help:"Keep these sentences in the summary, by the ids that --format json shows."`
	Exclude        []string `placeholder:"ID" help:"Keep these sentences out of the summary, with every other wording of their facts."`
	ExcludeWording []string `placeholder:"ID" help:"Keep only these sentences out: another wording may take their place."`
	OmitNote       []string `placeholder:"ID" help:"Leave these notes out, by the ids that --format json shows."`
	Format         string   `enum:"text,markdown,html,csv,json" default:"text" help:"Output: ${enum}."`
}

func (c *summarizeCmd) Run(ctx context.Context, std *stdio) error {
	req, err := c.request(ctx, std.in)
	if err != nil {
		return err
	}
	req.Pin, req.Exclude, req.ExcludeWording, req.OmitNotes = c.Pin, c.Exclude, c.ExcludeWording, c.OmitNote
	req.Detail = true // Citations need it for the headlines.
	service, done := c.service()
	defer done()
	reply, err := service.Summarize(ctx, req)
	if err != nil {
		return inFlagTerms(err)
	}
	warn(std.err, "", reply.Warnings)
	if c.Format == formatJSON {
		return writeJSON(std.out, reply)
	}
	if err := export.Write(std.out, reply, export.Options{Format: export.Format(c.Format), Paragraph: c.Paragraph}); err != nil {
		return fmt.Errorf("writing the summary: %w", err)
	}
	return nil
}
