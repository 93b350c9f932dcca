package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

const formatJSON = "json"

// localFlags set up the service for a user's own input.
type localFlags struct {
	MaxText int64 `default:"256" placeholder:"MIB" help:"Most input for one summary, in MiB (default: ${default})."`
}

// Validate is called by kong.
func (f localFlags) Validate() error {
	const most = 1024 // the library's own limit
	if f.MaxText < 1 || f.MaxText > most {
		return fmt.Errorf("--max-text must be from 1 to %d", most)
	}
	return nil
}

func (f localFlags) limits() api.Limits {
	return api.Limits{TextBytes: f.MaxText << 20, FileBytes: f.MaxText << 20, Articles: math.MaxInt}
}

// service fetches with no guard, because its links are its own user's.
func (f localFlags) service() (service *api.Service, done func()) {
	service = api.New(f.limits(), fetch.Config{Fetch: true, UserAgent: userAgent()})
	return service, service.Close
}

func userAgent() string { return "Verbatim/" + strings.Trim(buildVersion(), "()") }

// requestFlags are what summarize and stories have in common.
type requestFlags struct {
	Inputs []string `arg:"" optional:"" name:"input" sep:"none" help:"Files, folders, http(s) links, or - for standard input (the default)."`

	Sentences *int     `xor:"length" placeholder:"N" help:"Length in sentences (default: 5), or in a timeline's entries (default: 10)."`
	Words     *int     `xor:"length" placeholder:"N" help:"Length as a ceiling in words."`
	Percent   *float64 `xor:"length" placeholder:"P" help:"Length as a percentage of the story text's words."`
	Query     string   `placeholder:"Q" help:"Steer the summary to a topic or question."`
	Language  string   `placeholder:"L" help:"Language tag, such as en (default: detected for each article)."`
	Known     []string `sep:"none" placeholder:"FILE" help:"An article already read: tell only what the others add. May be repeated."`
	Paragraph bool     `help:"Write a paragraph in place of bullets."`
	Plain     bool     `help:"Show sentences exactly as they stand, with no notes in brackets."`

	localFlags
}

func (f requestFlags) request(ctx context.Context, stdin io.Reader) (api.Request, error) {
	names := f.Inputs
	if len(names) == 0 {
		if isTerminal(stdin) {
			return api.Request{}, usageError{errors.New("name a file, folder or link, or pipe text in")}
		}
		names = []string{"-"}
	}
	loader := newLoader(ctx, stdin, f.limits().TextBytes)
	// Known files go first, so that a folder that holds one does not bring it again as news.
	known, err := loader.load(f.Known)
	if err != nil {
		return api.Request{}, inFlagTerms(err)
	}
	loader.passOver(known)
	articles, err := loader.load(names)
	if err != nil {
		return api.Request{}, inFlagTerms(err)
	}
	return api.Request{
		Articles: articles, Known: known, Sentences: f.Sentences, Words: f.Words, Percent: f.Percent,
		Query: f.Query, Language: f.Language, Plain: f.Plain,
	}, nil
}

// inFlagTerms rewords a problem with a request for the user of a command line.
func inFlagTerms(err error) error {
	problem, ok := errors.AsType[*api.Problem](err)
	switch {
	case ok && problem.Status == http.StatusRequestEntityTooLarge:
		return fmt.Errorf("%w; --max-text raises it", err)
	case ok && problem.Code == "invalid_value":
		return usageError{fmt.Errorf("--%w", err)}
	}
	return err
}

func warn(w io.Writer, about string, warnings []api.Warning) {
	for _, warning := range warnings {
		_, _ = fmt.Fprintf(w, "verbatim: warning: %s%s\n", about, printable(warning.Message))
	}
}
