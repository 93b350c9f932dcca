package main

import (
	"context"
	"fmt"

	"github.com/verbatim-summarizer/verbatim/internal/export"
)

type storiesCmd struct {
	requestFlags

	Top    *int   `placeholder:"N" help:"Give only the N largest stories (default: all)."`
	Format string `enum:"text,markdown,json" default:"text" help:"Output: ${enum}."`
}

func (c *storiesCmd) Run(ctx context.Context, std *stdio) error {
	req, err := c.request(ctx, std.in)
	if err != nil {
		return err
	}
	req.Top = c.Top
	req.Detail = true // exports name sources by their headlines
	service, done := c.service()
	defer done()
	reply, err := service.Stories(ctx, req)
	if err != nil {
		return inFlagTerms(err)
	}
	warn(std.err, "", reply.Warnings)
	for i, story := range reply.Stories {
		warn(std.err, fmt.Sprintf("story %d: ", i+1), story.Warnings)
	}
	if c.Format == formatJSON {
		return writeJSON(std.out, reply)
	}
	if err := export.WriteStories(std.out, reply, export.Options{Format: export.Format(c.Format), Paragraph: c.Paragraph}); err != nil {
		return fmt.Errorf("writing the stories: %w", err)
	}
	return nil
}
