package main

import (
	"context"
	"fmt"
	"io"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

type summarizeCmd struct {
	markedFlags

	Outline bool `help:"Give a long document's main headings, each with its key sentences (default: one each)."`
}

// markedFlags are what summarize and timeline have in common.
type markedFlags struct {
	requestFlags

	Pin            []string `placeholder:"ID" help:"Keep these sentences in the summary, by the ids that --format json shows."`
	Exclude        []string `placeholder:"ID" help:"Keep these sentences out of the summary, with every other wording of their facts."`
	ExcludeWording []string `placeholder:"ID" help:"Keep only these sentences out: another wording may take their place."`
	OmitNote       []string `placeholder:"ID" help:"Leave these notes out, by the ids that --format json shows."`
	Format         string   `enum:"text,markdown,html,csv,json" default:"text" help:"Output: ${enum}."`
}

// markedRequest is the request with the flags that name sentences and notes.
func (c *markedFlags) markedRequest(ctx context.Context, stdin io.Reader) (api.Request, error) {
	req, err := c.request(ctx, stdin)
	req.Pin, req.Exclude, req.ExcludeWording, req.OmitNotes = c.Pin, c.Exclude, c.ExcludeWording, c.OmitNote
	req.Detail = true // Citations need it for the headlines.
	return req, err
}

func (c *summarizeCmd) Run(ctx context.Context, std *stdio) error {
	req, err := c.markedRequest(ctx, std.in)
	if err != nil {
		return err
	}
	req.Outline = c.Outline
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
