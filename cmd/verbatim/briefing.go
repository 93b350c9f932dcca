package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

type briefingCmd struct {
	databaseFlag

	Since  string `default:"24h" placeholder:"TIME|DATE" help:"Start of the period, such as 12h, 7d or 2024-03-04 (default: ${default})."`
	Top    string `default:"10" placeholder:"N" help:"Most stories to tell (default: ${default})."`
	Query  string `placeholder:"Q" help:"Keep only the stories that match."`
	Format string `enum:"text,markdown,html,json" default:"text" help:"Output: ${enum}."`
}

func (c *briefingCmd) Run(ctx context.Context, std *stdio) error {
	db, err := c.open()
	if err != nil {
		return err
	}
	defer db.Close()
	briefer := briefing.New(db, time.Now)
	options, err := briefer.Parse(c.Since, c.Top, c.Query)
	if err != nil {
		return inFlagTerms(err)
	}
	made, err := briefer.Brief(ctx, options)
	if err != nil {
		return err
	}
	if made.Feeds == 0 {
		_, _ = fmt.Fprintln(std.err, "verbatim:", noFeeds)
	}
	if c.Format == formatJSON {
		return writeJSON(std.out, made.Reply)
	}
	var text strings.Builder
	if err = made.Write(&text, export.Format(c.Format)); err == nil {
		_, err = io.WriteString(std.out, printable(text.String()))
	}
	if err != nil {
		return fmt.Errorf("writing the briefing: %w", err)
	}
	return nil
}
