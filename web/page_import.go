package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
)

const (
	importsAtOnce = 8
	// afterImports is the time kept back from slow links, to summarize the rest.
	afterImports = 2 * time.Second
)

// importAll reads each waiting file and link into a box of its own. One that
// cannot be read keeps its box, with the cause.
func (s *server) importAll(ctx context.Context, d *draft) error {
	if err := d.makeBoxes(); err != nil {
		return err
	}
	firstFile := len(d.Boxes) - len(d.files)
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) > 2*afterImports {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-afterImports))
		defer cancel()
	}
	var room atomic.Int64
	room.Store(d.Limits.Text)
	for _, box := range d.Boxes {
		room.Add(-int64(len(box.Text)))
	}
	var group errgroup.Group
	group.SetLimit(importsAtOnce)
	for i, box := range d.Boxes {
		article := articleOf(box)
		if i >= firstFile {
			article.File = &d.files[i-firstFile]
		} else if hasText(box) || box.Failure != "" || strings.TrimSpace(box.URL) == "" {
			continue
		}
		d.boxesChanged = true
		group.Go(func() error {
			d.Boxes[i] = s.importBox(ctx, article, &room)
			return nil
		})
	}
	return group.Wait()
}

// importBox reads one article, taking its bytes from room.
func (s *server) importBox(ctx context.Context, article api.Article, room *atomic.Int64) components.Box {
	name := article.URL
	if article.File != nil {
		name = article.File.Name
	}
	failed := boxOf(article)
	read, err := s.service.Import(ctx, article)
	switch size := int64(len(read.Text)); {
	case err != nil:
		if failed.Failure = api.AsProblem(err).Detail; !strings.Contains(failed.Failure, name) {
			failed.Failure = name + " could not be read: " + failed.Failure
		}
	case room.Add(-size) < 0:
		room.Add(size)
		failed.Failure = name + " could not be read: it would take the articles past the limit of " + ingest.Size(s.service.Limits().TextBytes)
	default:
		// A textarea knows no other line end, and the text must come back unchanged.
		read.Text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(read.Text)
		return boxOf(read)
	}
	failed.Failure += "."
	return failed
}

// makeBoxes gives each link and then each file a box, in place of the blank ones.
func (d *draft) makeBoxes() error {
	var links []string
	for line := range strings.Lines(d.Links) {
		links = append(links, splitLinks(strings.TrimSpace(line))...)
	}
	for i, box := range d.Boxes {
		if hasText(box) && box.Failure != "" {
			d.Boxes[i].Failure, d.boxesChanged = "", true
		}
		if pasted := onlyLinks(box.Text); len(pasted) > 0 && box.URL == "" {
			d.Boxes[i].Text, d.Boxes[i].URL = "", pasted[0]
			links = append(links, pasted[1:]...)
		}
	}
	if len(links)+len(d.files) > 0 {
		d.Boxes, d.boxesChanged = slices.DeleteFunc(d.Boxes, isBlank), true
	}
	if count := len(d.Boxes) + len(links) + len(d.files); count > d.Limits.Articles {
		d.Links = strings.Join(links, "\n")
		return api.NewProblem(http.StatusRequestEntityTooLarge, "too_large", "text",
			fmt.Sprintf("there are %d articles, and the form takes %d at most", count, d.Limits.Articles))
	}
	d.Links = ""
	for _, link := range links {
		d.Boxes = append(d.Boxes, components.Box{URL: link})
	}
	d.Boxes = append(d.Boxes, make([]components.Box, len(d.files))...)
	return nil
}

// splitLinks returns the links on a line, or the line if it is anything else,
// so that it fails once and by name.
func splitLinks(line string) []string {
	if links := onlyLinks(line); len(links) > 0 || line == "" {
		return links
	}
	return []string{line}
}

// onlyLinks returns the words of text if each is a web address.
func onlyLinks(text string) []string {
	var links []string
	for word := range strings.FieldsSeq(text) {
		if !strings.HasPrefix(word, "http://") && !strings.HasPrefix(word, "https://") {
			return nil
		}
		links = append(links, word)
	}
	return links
}
