package main

import (
	"context"
	"fmt"

	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// timelineCmd has the flags of summarize.
type timelineCmd summarizeCmd

func (c *timelineCmd) Run(ctx context.Context, std *stdio) error {
	req, err := c.request(ctx, std.in)
	if err != nil {
		return err
	}
	req.Pin, req.Exclude, req.ExcludeWording, req.OmitNotes = c.Pin, c.Exclude, c.ExcludeWording, c.OmitNote
	req.Detail = true // Citations need it for the headlines.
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
