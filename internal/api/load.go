package api

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
)

// ImportsAtOnce bounds the files and links of one request that are read
// together. Most of a fetch is waiting, so it is more than a machine's cores.
const ImportsAtOnce = 16

var errOutOfTime = errors.New("the request's time ran out before it was read")

// ImportDeadline keeps a sixth of a request's time back from slow links, to
// summarize the rest. It is zero for a request with no time limit.
func ImportDeadline(ctx context.Context) time.Time {
	deadline, ok := ctx.Deadline()
	if !ok {
		return time.Time{}
	}
	return deadline.Add(-time.Until(deadline) / 6)
}

// load validates the inputs and gives each its text or its failure. Imports that
// are not done by the deadline, if there is one, fail alone.
func (s *Service) load(ctx context.Context, inputs []input, deadline time.Time) error {
	if err := s.limits.check(inputs); err != nil {
		return err
	}
	var imports []*input
	for i := range inputs {
		if err := inputs[i].validate(); err != nil {
			return err
		}
		if inputs[i].imported {
			imports = append(imports, &inputs[i])
		}
	}
	if len(imports) == 0 {
		return ctx.Err()
	}
	if err := admit.Enter(ctx, admit.Imports); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(ImportsAtOnce)
	if !deadline.IsZero() {
		var cancel context.CancelFunc
		groupCtx, cancel = context.WithDeadline(groupCtx, deadline)
		defer cancel()
	}
	var text atomic.Int64
	text.Store(textBytes(inputs))
	for _, in := range imports {
		group.Go(func() error {
			given := textBytes([]input{*in})
			err := s.read(groupCtx, in)
			return cmp.Or(s.limits.checkText(text.Add(textBytes([]input{*in})-given)), err)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// read fills in the text and what else the format knows. What the user gave wins.
// It fails only if the server is busy, which is no fault of the article's.
func (s *Service) read(ctx context.Context, in *input) error {
	var account admit.Import
	doc, err := s.document(ctx, in, &account)
	switch busy := account.Close(ctx, int64(len(doc.Text))); {
	case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, admit.ErrBusy)):
		err = errOutOfTime
	case errors.Is(cmp.Or(err, busy), admit.ErrBusy):
		return admit.ErrBusy
	}
	in.Text, in.HTML, in.CutShort, in.failure = doc.Text, "", doc.CutShort, err
	in.AssumedEncoding = doc.AssumedEncoding
	in.Title = cmp.Or(in.Title, doc.Title)
	in.Source = cmp.Or(in.Source, doc.Source)
	in.URL = cmp.Or(in.URL, fetch.WithoutLogin(doc.URL))
	in.Published = cmp.Or(in.Published, doc.Published)
	table := offsets{text: doc.Text}
	in.Pages = convert(doc.Pages, func(start int) int { return table.codePoint(min(start, len(doc.Text))) })
	if len(doc.Levels)+len(in.Levels) > 0 {
		levels := make([]int, len(doc.Headings)+len(in.Headings))
		copy(levels, doc.Levels)
		copy(levels[len(doc.Headings):], in.Levels)
		in.Levels = levels
	}
	in.Headings = append(doc.Headings, in.Headings...)
	in.Captions = append(doc.Captions, in.Captions...)
	return nil
}

func (s *Service) document(ctx context.Context, in *input, account *admit.Import) (ingest.Document, error) {
	var size int
	var parse func() (ingest.Document, error)
	switch {
	case ctx.Err() != nil:
		return ingest.Document{}, ctx.Err()
	case in.File != nil && in.File.Err != nil:
		return ingest.Document{}, in.File.Err
	case in.File != nil:
		size, parse = len(in.File.Data), func() (ingest.Document, error) { return s.reader.File(ctx, in.File.Name, in.File.Data) }
	case in.HTML != "":
		size, parse = len(in.HTML), func() (ingest.Document, error) { return s.reader.Page(ctx, in.HTML) }
	default:
		page, err := s.links.Get(ctx, fetch.Request{URL: in.link, MaxBytes: s.limits.FileBytes, Reserve: account.Reserve})
		if err != nil {
			return ingest.Document{}, err
		}
		size, parse = len(page.Body), func() (ingest.Document, error) {
			return s.reader.Download(ctx, page.URL, page.Header.Get("Content-Type"), page.Body)
		}
	}
	if err := account.Read(ctx, int64(size)); err != nil {
		return ingest.Document{}, err
	}
	return parse()
}
