package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// databaseFlag names the database of a command that shares it with a server.
type databaseFlag struct {
	Database string `env:"VERBATIM_DATABASE" placeholder:"PATH|URL" help:"A SQLite file or a postgres:// URL (default: the file that serve uses)."`
}

func (f databaseFlag) open() (*store.Store, error) {
	db, err := store.New(store.Config{Database: cmp.Or(f.Database, defaultDatabase())})
	if err != nil {
		return nil, usageError{err}
	}
	return db, nil
}

// keepFlag is the retention of items, for the commands that remove old ones.
type keepFlag struct {
	KeepItems *duration `env:"VERBATIM_KEEP_ITEMS" placeholder:"TIME" group:"Feeds" help:"Remove a feed's items this long after they came. The database remembers it (at first: 30d)."`
}

func (f keepFlag) check() error {
	if f.KeepItems != nil && *f.KeepItems == 0 {
		return errors.New("--keep-items must be more than 0")
	}
	return nil
}

// keep is 0 if the flag is not given.
func (f keepFlag) keep() time.Duration {
	if f.KeepItems == nil {
		return 0
	}
	return time.Duration(*f.KeepItems)
}

type feedsCmd struct {
	databaseFlag
	FetchAllow []network `env:"VERBATIM_FETCH_ALLOW" placeholder:"CIDR" help:"Also follow links into this private range. May be repeated."`

	Add     feedsAddCmd     `cmd:"" help:"Watch feeds, and read each at once."`
	List    feedsListCmd    `cmd:"" help:"List the feeds, with the cause of any failure."`
	Remove  feedsRemoveCmd  `cmd:"" help:"Stop watching feeds, and delete their items."`
	Export  feedsExportCmd  `cmd:"" help:"Write the feeds as OPML, with their passwords and tokens."`
	Refresh feedsRefreshCmd `cmd:"" help:"Read every feed now, and remove old items."`
	Items   feedsItemsCmd   `cmd:"" help:"List the items that are kept, newest first."`
}

// watch runs work with a watcher that takes the user's word for a feed's address.
func (c *feedsCmd) watch(keep time.Duration, work func(*feed.Watcher) error) error {
	db, err := c.open()
	if err != nil {
		return err
	}
	defer db.Close()
	watcher := feed.New(feed.Config{
		Store: db, Trusted: true, Keep: keep,
		Fetch: fetch.Config{Fetch: true, Allow: prefixes(c.FetchAllow), UserAgent: userAgent()},
	})
	defer watcher.Close()
	return work(watcher)
}

type feedsAddCmd struct {
	Inputs  []string `arg:"" name:"url|file.opml" sep:"none" help:"A feed, a site that advertises one, or an OPML file."`
	NoPages bool     `help:"Use a feed's own text, and never fetch its links."`
}

func (c *feedsAddCmd) Run(ctx context.Context, std *stdio, parent *feedsCmd) error {
	return parent.watch(0, func(watcher *feed.Watcher) error {
		ids, failures := make([][]string, len(c.Inputs)), make([]error, len(c.Inputs))
		var adding errgroup.Group
		adding.SetLimit(8)
		for i, input := range c.Inputs {
			adding.Go(func() error {
				ids[i], failures[i] = c.add(ctx, watcher, input)
				return ctx.Err()
			})
		}
		if err := adding.Wait(); err != nil {
			return err
		}
		feeds, err := watcher.List(ctx)
		added := slices.Concat(ids...)
		feeds = slices.DeleteFunc(feeds, func(f feed.Feed) bool { return !slices.Contains(added, f.ID) })
		return errors.Join(append(failures, err, writeFeeds(std.out, feeds))...)
	})
}

func (c *feedsAddCmd) add(ctx context.Context, watcher *feed.Watcher, input string) ([]string, error) {
	info, err := os.Stat(input)
	isFile := err == nil && !info.IsDir() || !strings.Contains(input, "://") && strings.EqualFold(filepath.Ext(input), ".opml")
	if !isFile {
		id, err := watcher.Add(ctx, input, !c.NoPages)
		if err != nil {
			return nil, err
		}
		return []string{id}, watcher.FetchPages(ctx, id)
	}
	file, err := os.Open(input)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	ids, err := watcher.Import(ctx, input, file, !c.NoPages)
	if len(ids) == 0 {
		return nil, err
	}
	return ids, errors.Join(err, watcher.Refresh(ctx, ids...))
}

type feedsListCmd struct {
	Format string `enum:"text,json" default:"text" help:"Output: ${enum}."`
}

func (c *feedsListCmd) Run(ctx context.Context, std *stdio, parent *feedsCmd) error {
	return parent.watch(0, func(watcher *feed.Watcher) error {
		feeds, err := watcher.List(ctx)
		switch {
		case err != nil:
			return err
		case c.Format == formatJSON:
			return writeJSON(std.out, feeds)
		case len(feeds) == 0:
			_, _ = fmt.Fprintln(std.err, "verbatim:", noFeeds)
		}
		return writeFeeds(std.out, feeds)
	})
}

const noFeeds = `no feeds are watched; add one with "verbatim feeds add URL"`

func writeFeeds(w io.Writer, feeds []feed.Feed) error {
	var text strings.Builder
	for _, f := range feeds {
		items := "items"
		if f.Items == 1 {
			items = "item"
		}
		fmt.Fprintf(&text, "%s (%d %s)\n  %s\n", f.Title, f.Items, items, f.URL)
		if f.Error != "" {
			fmt.Fprintf(&text, "  failing: %s\n", f.Error)
		}
		for _, pause := range f.Pauses {
			fmt.Fprintf(&text, "  paused: %s\n", inWords(pause))
		}
	}
	_, err := io.WriteString(w, printable(text.String()))
	return err
}

func inWords(pause feed.Pause) string {
	return pause.Host + " asked not to be called until " + pause.Until.Local().Format("2006-01-02 15:04 MST")
}

type feedsRemoveCmd struct {
	URLs []string `arg:"" name:"url" sep:"none" help:"A feed's address, as it was added or is listed, or its ID."`
}

func (c *feedsRemoveCmd) Run(ctx context.Context, parent *feedsCmd) error {
	return parent.watch(0, func(watcher *feed.Watcher) error {
		var failures []error
		for _, address := range c.URLs {
			if err := watcher.Remove(ctx, address); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", feed.Shown(address), err))
			}
		}
		return errors.Join(failures...)
	})
}

type feedsExportCmd struct{}

func (feedsExportCmd) Run(ctx context.Context, std *stdio, parent *feedsCmd) error {
	return parent.watch(0, func(watcher *feed.Watcher) error {
		secrets, err := watcher.Export(ctx, std.out)
		if secrets {
			_, _ = fmt.Fprintln(std.err, "verbatim: warning: the export has whole addresses, with any passwords and tokens; keep it private")
		}
		return err
	})
}

type feedsRefreshCmd struct{ keepFlag }

// Run succeeds although feeds fail, so that "refresh && briefing" tells the others' news.
func (c *feedsRefreshCmd) Run(ctx context.Context, std *stdio, parent *feedsCmd) error {
	if err := c.check(); err != nil {
		return usageError{err}
	}
	return parent.watch(c.keep(), func(watcher *feed.Watcher) error {
		if err := watcher.Refresh(ctx); err != nil {
			return err
		}
		feeds, err := watcher.List(ctx)
		for _, f := range feeds {
			// Standard error often ends in a log, so it gets no path.
			about := "verbatim: warning: " + f.Title + " (" + f.Public().URL + ")"
			if f.Error != "" {
				_, _ = fmt.Fprintln(std.err, printable(about+" could not be read: "+f.Error))
			}
			for _, pause := range f.Pauses {
				_, _ = fmt.Fprintln(std.err, printable(about+" is paused: "+inWords(pause)))
			}
		}
		return cmp.Or(err, watcher.Sweep(ctx))
	})
}

type feedsItemsCmd struct {
	Format string `enum:"text,json" default:"text" help:"Output: ${enum}."`
}

func (c *feedsItemsCmd) Run(ctx context.Context, std *stdio, parent *feedsCmd) error {
	return parent.watch(0, func(watcher *feed.Watcher) error {
		items, err := watcher.Items(ctx)
		if err != nil {
			return err
		}
		if c.Format == formatJSON {
			return writeJSON(std.out, items)
		}
		var text strings.Builder
		for _, item := range items {
			fmt.Fprintf(&text, "%-20s  %s  %s\n", cmp.Or(item.Published, "undated"), cmp.Or(item.Title, "(untitled)"), item.URL)
		}
		_, err = io.WriteString(std.out, printable(text.String()))
		return err
	})
}
