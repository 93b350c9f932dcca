package main

import (
	"context"
	"fmt"

	"github.com/verbatim-summarizer/verbatim/internal/export"
)

type timelineCmd struct{ markedFlags }

func (c *timelineCmd) Run(ctx context.Context, std *stdio) error {
	req, err := c.markedRequest(ctx, std.in)
	if err != nil {
		return err
	}
	service, done := c.service()
	defer done()
	reply, err := service.Timeline(ctx, req)
	if err != nil {
		return inFlagTerms(err)
	}
	warn(std.err, "", reply.Warnings)
	if c.Format == formatJSON {
		return writeJSON(std.out, reply)
	}
	if err := export.WriteTimeline(std.out, reply, export.Options{Format: export.Format(c.Format), Paragraph: c.Paragraph}); err != nil {
		return fmt.Errorf("writing the timeline: %w", err)
	}
	return nil
}
