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
	"github.com/verbatim-summarizer/verbatim/web/internal/desk"
)

func (s *server) getBriefingPage(c echo.Context) error {
	if !c.QueryParams().Has("day") {
		return s.renderBriefing(c, nil)
	}
	title, html, err := s.config.Briefer.Edition(c.Request().Context(), c.QueryParam("day"))
	if err != nil {
		return s.briefingUnder(c, err)
	}
	return render(c, http.StatusOK, components.EditionPage(title, html))
}

// briefingUnder shows the briefing under an error that the visitor can mend.
func (s *server) briefingUnder(c echo.Context, err error) error {
	if problem := problemOf(err, c); problem.Status < http.StatusInternalServerError {
		return s.renderBriefing(c, problem)
	}
	return err
}

// renderBriefing shows the briefing that the address asks for, under a problem if
// there is one. A value that cannot be used is such a problem, and its default stands in.
func (s *server) renderBriefing(c echo.Context, problem *api.Problem) error {
	asked := askedOf(c)
	options, err := s.config.Briefer.Parse(asked.Get("since"), asked.Get("top"), asked.Get("query"))
	for err != nil {
		if problem = api.AsProblem(err); !asked.Has(problem.Field) {
			return err
		}
		asked.Del(problem.Field)
		options, err = s.config.Briefer.Parse(asked.Get("since"), asked.Get("top"), asked.Get("query"))
	}
	made, err := s.config.Briefer.Brief(c.Request().Context(), options)
	if err != nil {
		return err
	}
	page, status := components.Briefing{
		Briefing: made, Access: s.access(c), Asked: asked, Result: desk.Stories(made.Request, made.Reply),
		Daily: s.atomAddress(c, "/briefing.atom", ""), StoryFeed: s.atomAddress(c, "/stories.atom", made.Query),
	}, http.StatusOK
	page.Result.Unlinked = true
	if problem != nil {
		page.Problem, page.Typed, status = messageOf(problem), c.FormValue("mute"), problem.Status
	}
	if made.Items == 0 && made.Unread > 0 {
		c.Response().Header().Set("Refresh", "3")
	}
	return render(c, status, components.BriefingPage(page))
}

// askedOf returns the values that say which briefing a request is about.
func askedOf(c echo.Context) url.Values {
	asked := url.Values{}
	for _, name := range []string{"since", "top", "query"} {
		if value := c.QueryParam(name); value != "" {
			asked.Set(name, value)
		}
	}
	return asked
}

// postBriefingPage mutes or unmutes a word, moves a report, or only takes a key.
func (s *server) postBriefingPage(c echo.Context) error {
	if err := readSmallForm(c); err != nil {
		return err
	}
	ctx, briefer := c.Request().Context(), s.config.Briefer
	err := s.mayChange(c, c.FormValue("key"))
	switch form := c.Request().Form; {
	case err != nil:
	case form.Get("unmute") != "":
		err = briefer.Unmute(ctx, form.Get("unmute"))
	case form.Has("mute"):
		err = briefer.Mute(ctx, form.Get("mute"))
	case form.Has("move"):
		item, _ := strconv.ParseInt(form.Get("move"), 10, 64) // no item has the number 0
		err = briefer.Move(ctx, item, storyID(form.Get("to")))
	}
	if err != nil {
		return s.briefingUnder(c, err)
	}
	return reload(c)
}

// storyID keeps what a database would refuse out of a story's ID.
func storyID(typed string) string { return url.QueryEscape(typed) }

func (s *server) getBriefingAtom(c echo.Context) error {
	atom, err := s.config.Briefer.Atom(c.Request().Context(), origin(c))
	if err != nil {
		return err
	}
	return serveAtom(c, atom)
}

func (s *server) getStoriesAtom(c echo.Context) error {
	options, err := s.config.Briefer.Parse("", "", c.QueryParam("query"))
	if err != nil {
		return err
	}
	atom, err := s.config.Briefer.StoriesAtom(c.Request().Context(), origin(c), options.Query)
	if err != nil {
		return err
	}
	return serveAtom(c, atom)
}

func serveAtom(c echo.Context, atom string) error {
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, "application/atom+xml; charset=utf-8")
	header.Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum256([]byte(atom)))) // weak, since it may be sent compressed
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, strings.NewReader(atom))
	return nil
}

func (s *server) getStoryOnDesk(c echo.Context) error {
	options, err := s.config.Briefer.Parse(c.QueryParam("since"), "", "")
	if err != nil {
		return s.briefingUnder(c, err)
	}
	articles, err := s.config.Briefer.Articles(c.Request().Context(), storyID(c.QueryParam("id")), options.Since)
	if err != nil {
		return err
	}
	return s.showDesk(c, desk.OpenStory(articles, s.service.Limits()))
}
