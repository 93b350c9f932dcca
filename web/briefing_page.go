package web

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/web/internal/desk"
)

func (s *server) getBriefingPage(c echo.Context) error { return s.renderBriefing(c, nil) }

// renderBriefing shows the briefing that the address asks for, under the problem
// of a change if there is one.
func (s *server) renderBriefing(c echo.Context, problem *api.Problem) error {
	made, err := s.brief(c)
	if err != nil {
		return err
	}
	page, status := components.Briefing{
		Briefing: made, Access: s.access(c), Period: c.QueryParam("since"), Address: briefingAddress(c), Atom: s.atomAddress(c),
	}, http.StatusOK
	page.Result = desk.Stories(made.Request, made.Reply)
	page.Result.Unlinked = true
	if problem != nil {
		page.Problem, page.Typed, status = messageOf(problem), c.FormValue("mute"), problem.Status
	}
	for _, story := range made.Stories {
		page.Desk = append(page.Desk, "/briefing/story?items="+joinIDs(story.Items)+"&known="+joinIDs(story.Known))
	}
	return render(c, status, components.BriefingPage(page))
}

// briefingAddress is the address of the briefing that a request is about.
func briefingAddress(c echo.Context) string {
	query := url.Values{}
	for _, name := range []string{"since", "top", "query"} {
		if value := c.QueryParam(name); value != "" {
			query.Set(name, value)
		}
	}
	return strings.TrimSuffix("/briefing?"+query.Encode(), "?")
}

// postBriefingPage mutes or unmutes a word, or only takes a key.
func (s *server) postBriefingPage(c echo.Context) error {
	if err := readSmallForm(c); err != nil {
		return err
	}
	err := s.mayChange(c, c.FormValue("key"))
	if word := c.FormValue("unmute"); err == nil && word != "" {
		err = s.config.Briefer.Unmute(c.Request().Context(), word)
	} else if err == nil && c.Request().Form.Has("mute") {
		err = s.config.Briefer.Mute(c.Request().Context(), c.FormValue("mute"))
	}
	if err == nil {
		return c.Redirect(http.StatusSeeOther, briefingAddress(c))
	}
	if problem := problemOf(err, c); problem.Status < http.StatusInternalServerError {
		return s.renderBriefing(c, problem)
	}
	return err
}

func (s *server) getBriefingAtom(c echo.Context) error {
	atom, err := s.config.Briefer.Atom(c.Request().Context(), origin(c))
	if err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, "application/atom+xml; charset=utf-8")
	header.Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum256([]byte(atom)))) // weak, since it may be sent compressed
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, strings.NewReader(atom))
	return nil
}

// getStoryOnDesk names a story by its items, so that its link still opens the
// same articles when the briefing has moved on.
func (s *server) getStoryOnDesk(c echo.Context) error {
	story := briefing.Story{Items: splitIDs(c.QueryParam("items")), Known: splitIDs(c.QueryParam("known"))}
	articles, err := s.config.Briefer.Articles(c.Request().Context(), story)
	if err != nil {
		return err
	}
	if len(articles) == 0 || articles[0].Known {
		return api.NewProblem(http.StatusNotFound, "not_found", "", "this story's items have expired, or their feeds were removed")
	}
	return s.openOnDesk(c, api.Request{Articles: articles})
}

func joinIDs(ids []int64) string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = strconv.FormatInt(id, 10)
	}
	return strings.Join(texts, ".")
}

// splitIDs passes over what is not a number.
func splitIDs(text string) []int64 {
	var ids []int64
	for part := range strings.SplitSeq(text, ".") {
		if id, err := strconv.ParseInt(part, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}
