package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// Problem is an RFC 9457 problem document. It is the error that every way in
// reports.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	// Detail names the field and the cause, in words for people.
	Detail string `json:"detail"`
	// Code is stable, for programs.
	Code string `json:"code"`
	// Field is the path of the field at fault, such as "articles[2].url".
	Field string `json:"field,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

// NewProblem returns a problem with the given HTTP status. Field may be empty.
func NewProblem(status int, code, field, detail string) *Problem {
	// With the type "about:blank", RFC 9457 asks for the status phrase as title.
	return &Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Detail: detail, Code: code, Field: field,
	}
}

// AsProblem gives any error its status and code. An error that it does not know
// becomes a 500 that tells nothing of the cause, so log the original.
func AsProblem(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if option, ok := errors.AsType[*summarize.OptionError](err); ok {
		return invalid(option.Option, option.Reason)
	}
	if body, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge("", "the request is larger than the limit of "+bytesize.String(body.Limit))
	}
	switch {
	case errors.Is(err, summarize.ErrNoText):
		return NewProblem(http.StatusUnprocessableEntity, "no_text", "articles",
			"there is no text to summarize: the articles hold no words, or all are marked as already read")
	case errors.Is(err, summarize.ErrTooLarge):
		return tooLarge("articles", err.Error())
	case errors.Is(err, admit.ErrBusy):
		return NewProblem(http.StatusServiceUnavailable, "over_capacity", "", admit.ErrBusy.Error())
	case errors.Is(err, context.DeadlineExceeded):
		return NewProblem(http.StatusServiceUnavailable, "timeout", "", "the request ran past its time limit")
	case errors.Is(err, context.Canceled):
		return NewProblem(http.StatusServiceUnavailable, "cancelled", "", "the request was cancelled")
	}
	return NewProblem(http.StatusInternalServerError, "internal", "", "the request failed for an internal reason")
}

// invalid reports a value that cannot be used. The reason completes a sentence
// that starts with the field's path.
func invalid(field, reason string) *Problem {
	return NewProblem(http.StatusUnprocessableEntity, "invalid_value", field, fmt.Sprintf("%s %s", field, reason))
}

func tooLarge(field, detail string) *Problem {
	return NewProblem(http.StatusRequestEntityTooLarge, "too_large", field, detail)
}
