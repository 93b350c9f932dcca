package main

import (
	"context"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/assistant"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
)

type mcpCmd struct {
	Root []string `type:"existingdir" sep:"none" placeholder:"DIR" help:"Let the tools read the files inside this folder. May be repeated."`

	databaseFlag
	sharedFlags
}

func (c *mcpCmd) Run(ctx context.Context, std *stdio) error {
	if err := c.check(); err != nil {
		return usageError{err}
	}
	db, err := c.open()
	if err != nil {
		return err
	}
	defer db.Close()
	service := c.service()
	defer service.Close()
	tools := assistant.Tools{
		Service: service, Briefer: briefing.New(db, time.Now), Roots: c.Root,
		Timeout: time.Duration(c.Timeout), Version: buildVersion(),
	}
	if err := tools.Serve(ctx, std.in, std.out); ctx.Err() == nil {
		return err
	}
	return nil // a signal is the usual way to stop it
}
