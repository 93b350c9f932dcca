package jobs

import (
	"context"
	"net/http"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

// A page ends at whichever of these comes first.
const (
	pageLines = 500
	pageBytes = 4 << 20
)

// Page is a run of results in input order.
type Page struct {
	// Lines holds Count results, each ended by a newline.
	Lines []byte
	Count int
	// Last is set when no line comes after these.
	Last bool
}

// Results returns a page that skips the first from lines, and stops short of
// any line that is still to be answered. Those of a cancelled job never will
// be, and get an error as their result.
func (q *Queue) Results(ctx context.Context, key string, from int) (Page, error) {
	j, err := q.find(ctx, key)
	if err != nil || from >= j.Total {
		return Page{Last: true}, err
	}
	rows, err := j.pool.Query(ctx, `
		SELECT output IS NOT NULL, body FROM (
			SELECT number, output, body, sum(length(body)) OVER (ORDER BY number) - length(body) AS bytes_before
			FROM job_lines, LATERAL (SELECT coalesce(output, CASE WHEN $4 THEN input END, '') AS body) AS b
			WHERE job_id = $1 AND number >= $2 AND number < $3
		) AS page WHERE bytes_before < $5 ORDER BY number`,
		j.id, from, from+pageLines, j.cancelled, pageBytes)
	if err != nil {
		return Page{}, store.Unavailable(err)
	}
	defer rows.Close()
	var page Page
	for rows.Next() {
		var answered bool
		var body []byte
		if err := rows.Scan(&answered, &body); err != nil {
			return Page{}, store.Unavailable(err)
		}
		if !answered {
			if !j.cancelled {
				break
			}
			body = api.ErrorLine(body, api.NewProblem(http.StatusGone, "job_cancelled", "", "the job was cancelled before this line was answered"))
		}
		page.Lines = append(append(page.Lines, body...), '\n')
		page.Count++
	}
	page.Last = from+page.Count == j.Total
	return page, store.Unavailable(rows.Err())
}
