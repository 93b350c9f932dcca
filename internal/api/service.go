package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// Service answers requests. It is safe for concurrent use. Pass its errors to
// AsProblem for their status and code.
type Service struct {
	limits     Limits
	reader     *ingest.Reader
	links      *fetch.Client
	summarizer *summarize.Summarizer
}

// New returns a service that fetches links as configured.
func New(limits Limits, links fetch.Config) *Service {
	return &Service{limits: limits, reader: ingest.NewReader(), links: fetch.New(links), summarizer: summarize.New()}
}

// Warm starts the PDF engine in the background, so that the first PDF need not
// wait for it.
func (s *Service) Warm() { s.reader.Warm() }

// Close frees the PDF engine and idle connections.
func (s *Service) Close() {
	s.links.Close()
	_ = s.reader.Close() // it holds nothing that could be lost
}

// Limits returns the limits that the service holds requests to.
func (s *Service) Limits() Limits { return s.limits }

// Summarize answers a request with one summary. An article that cannot be read
// keeps its index and raises a warning.
func (s *Service) Summarize(ctx context.Context, req Request) (*Reply, error) {
	call, err := s.prepare(ctx, req)
	if err != nil {
		return nil, err
	}
	return s.summarize(ctx, call)
}

func (s *Service) summarize(ctx context.Context, call *call) (*Reply, error) {
	options := call.options
	options.Outline, options.More = call.outlined, call.more
	result, err := s.summarizer.Summarize(ctx, call.articles, options)
	if err != nil {
		return nil, libraryError(ctx, err)
	}
	return call.reply(result), nil
}

// Stories groups a request's articles by event and summarizes each group.
func (s *Service) Stories(ctx context.Context, req Request) (*StoriesReply, error) {
	call, err := s.prepare(ctx, req)
	if err != nil {
		return nil, err
	}
	digest, err := s.summarizer.Digest(ctx, call.articles, call.options)
	if err != nil {
		return nil, libraryError(ctx, err)
	}
	return call.storiesReply(digest), nil
}

// libraryError makes a problem of the library's refusal, and leaves the end of
// the context as it is, for callers that retry.
func libraryError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return AsProblem(err)
}

// prepare reads a request's articles, and then waits for its turn to work on them.
func (s *Service) prepare(ctx context.Context, req Request) (*call, error) {
	options, err := req.options()
	if err != nil {
		return nil, err
	}
	if err := s.limits.checkOptions(req); err != nil {
		return nil, err
	}
	inputs := req.inputs()
	if err := s.load(ctx, inputs, ImportDeadline(ctx)); err != nil {
		return nil, err
	}
	if err := nothingRead(inputs); err != nil {
		return nil, err
	}
	if err := admit.Work(ctx, textBytes(inputs)+int64(len(req.Query))); err != nil {
		return nil, err
	}
	for i := range inputs {
		inputs[i].dropTimings(ctx)
	}
	return newCall(req, inputs, options), nil
}

// Import turns an article's File, HTML or URL into its Text, with the title,
// source, date, headings, captions and pages that the format holds. A file with no
// source of its own gets its name as one.
func (s *Service) Import(ctx context.Context, article Article) (Article, error) {
	inputs := []input{newInput(article, "article", "the article")}
	if err := s.load(ctx, inputs, time.Time{}); err != nil {
		return Article{}, err
	}
	in := inputs[0]
	if in.failure != nil {
		return Article{}, NewProblem(http.StatusUnprocessableEntity, "unreadable", "", in.complaint())
	}
	if in.File != nil {
		in.Source, in.File = cmp.Or(in.Source, in.File.Name), nil
	}
	return in.Article, nil
}

// Line answers one line of JSON Lines, without a newline. When ok is false the
// answer is {"id": ..., "error": PROBLEM}.
func (s *Service) Line(ctx context.Context, line []byte) (out []byte, ok bool) {
	req, err := s.limits.decode(line)
	if err != nil {
		return ErrorLine(line, err), false
	}
	reply, err := s.Summarize(ctx, req)
	if err != nil {
		return ErrorLine(line, err), false
	}
	if out, err = encodeLine(reply); err != nil {
		return ErrorLine(line, err), false
	}
	return out, true
}

// ErrorLine is Line's answer to a line that failed with err.
func ErrorLine(line []byte, err error) []byte {
	// The id came from JSON and a problem is plain data, so encoding cannot fail.
	out, _ := encodeLine(struct {
		ID    any      `json:"id"`
		Error *Problem `json:"error"`
	}{surveyOf(line).id(), AsProblem(err)})
	return out
}

func encodeLine(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(line.Bytes(), []byte("\n")), err
}
