package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/jobs"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// problems gives the plain errors of the other packages their status, code and
// words. The first row that matches holds.
var problems = []struct {
	err          error
	status       int
	code, detail string
}{
	{echo.ErrNotFound, http.StatusNotFound, "not_found", "there is nothing at this address"},

	{store.ErrNotFound, http.StatusNotFound, "not_found", "no saved summary has this key; it may have expired or been deleted"},
	{store.ErrWrongToken, http.StatusForbidden, "wrong_token", "that is not the delete token of this saved summary"},
	{store.ErrFull, http.StatusInsufficientStorage, "storage_full",
		"the storage for saved summaries is full; delete some, or have the operator raise --max-saved"},
	{store.ErrNewer, http.StatusServiceUnavailable, "storage_unavailable",
		"the stored data comes from a newer release of Verbatim; the server must be upgraded"},
	{store.ErrUnreachable, http.StatusServiceUnavailable, "storage_unavailable", "the database cannot be reached; try again later"},
	{store.ErrUnwritable, http.StatusServiceUnavailable, "storage_unavailable", "the database cannot be written: its disk is full or read-only"},
	{store.ErrTimeout, http.StatusServiceUnavailable, "storage_unavailable", "the database did not answer in time; try again later"},
	{store.ErrUnavailable, http.StatusServiceUnavailable, "storage_unavailable",
		"the database could not be read or written; the server's log has the cause"},

	{feed.ErrNotWatched, http.StatusNotFound, "not_found", feed.ErrNotWatched.Error()},
	{feed.ErrTooMany, http.StatusInsufficientStorage, "storage_full", feed.ErrTooMany.Error()},

	{jobs.ErrNotFound, http.StatusNotFound, "not_found", "no job has this key; it may have expired or been deleted"},
	{jobs.ErrNoLines, http.StatusUnprocessableEntity, "no_lines", "the job is empty; send one JSON request a line"},
	{jobs.ErrTooManyLines, http.StatusRequestEntityTooLarge, "too_large",
		fmt.Sprintf("the job has more lines than the limit of %d", jobs.MaxLines)},
}

// problemOf is what a client is told of any error.
func problemOf(err error, c echo.Context) *api.Problem {
	if errors.Is(err, echo.ErrMethodNotAllowed) {
		return api.NewProblem(http.StatusMethodNotAllowed, "method_not_allowed", "",
			"this address takes only "+c.Response().Header().Get(echo.HeaderAllow))
	}
	for _, row := range problems {
		if errors.Is(err, row.err) {
			return api.NewProblem(row.status, row.code, "", row.detail)
		}
	}
	return api.AsProblem(err)
}
