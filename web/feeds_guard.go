package web

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

const (
	// passCookie lets a browser read the briefing and change feeds until it
	// closes, once it has given a key.
	passCookie = "verbatim_feeds"
	// readerPass is for the addresses of the Atom feeds, and opens nothing else.
	readerPass = "verbatim_reader"
)

// passOf stands for a key in one use, and does not give the key away.
func passOf(use, key string) string {
	sum := sha256.Sum256([]byte(use + " " + key))
	return hex.EncodeToString(sum[:])
}

func (s *server) passes(use string) (passes []string) {
	for _, key := range s.config.APIKeys {
		passes = append(passes, passOf(use, key))
	}
	return passes
}

// keyOf returns the API key that a request gives, as a bearer token or by its
// cookie, or "".
func (s *server) keyOf(c echo.Context) string {
	cookie, noCookie := c.Cookie(passCookie)
	for _, key := range s.config.APIKeys {
		if isAmong(bearerToken(c), []string{key}) || noCookie == nil && isAmong(cookie.Value, []string{passOf(passCookie, key)}) {
			return key
		}
	}
	return ""
}

// access says whether a request may change the feeds and the muted words, which
// are the server's and so everyone's.
func (s *server) access(c echo.Context) components.Access {
	if len(s.config.APIKeys) == 0 {
		if s.isLocal(c.Request()) {
			return components.Open
		}
		return components.Closed
	}
	if s.keyOf(c) != "" {
		return components.Open
	}
	return components.Locked
}

// mayChange returns the refusal of a change, or nil. A right key, which may be
// empty, opens the feeds to this browser.
func (s *server) mayChange(c echo.Context, key string) error {
	switch key = strings.TrimSpace(key); s.access(c) {
	case components.Closed:
		return api.NewProblem(http.StatusForbidden, "key_required", "",
			"this server can be reached from other machines, so changing its feeds needs an API key; start it with --api-key")
	case components.Locked:
		if !isAmong(key, s.config.APIKeys) {
			c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Bearer realm="verbatim"`)
			return api.NewProblem(http.StatusUnauthorized, "unauthorized", "key", "that needs one of this server's API keys")
		}
		c.SetCookie(&http.Cookie{
			// Lax lets a link from a feed reader open the briefing. sameOrigin guards changes.
			Name: passCookie, Value: passOf(passCookie, key), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.Scheme() == "https",
		})
	case components.Open:
	}
	return nil
}

// guardFeeds holds a JSON route to mayChange.
func (s *server) guardFeeds(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.mayChange(c, ""); err != nil {
			return err
		}
		return next(c)
	}
}

// guardPage asks for a key in place of a page that shows what feeds say. The form
// posts it to the page's own address.
func (s *server) guardPage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.access(c) != components.Locked {
			return next(c)
		}
		address, problem := c.Request().URL.RequestURI(), ""
		if c.Request().Method == http.MethodPost {
			if err := readSmallForm(c); err != nil {
				return err
			}
			if s.mayChange(c, c.FormValue("key")) == nil {
				return next(c)
			}
			problem = "That is not one of this server's API keys."
		}
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Bearer realm="verbatim"`)
		return render(c, http.StatusUnauthorized, components.LockedPage(address, problem))
	}
}

// guardAtom takes a key in each way that a feed reader can give one. Behind a
// proxy whose sign-in uses the Authorization header, only the address is left.
func (s *server) guardAtom(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		_, password, _ := c.Request().BasicAuth()
		valid := append(s.passes(readerPass), s.config.APIKeys...)
		if s.access(c) != components.Locked || isAmong(c.QueryParam("key"), valid) || isAmong(password, valid) {
			return next(c)
		}
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Basic realm="verbatim"`)
		return api.NewProblem(http.StatusUnauthorized, "unauthorized", "key",
			"this feed needs a key: copy its address from the foot of the briefing, or give an API key as the password")
	}
}

// atomAddress is the address of an Atom feed, for a visitor who may read it.
func (s *server) atomAddress(c echo.Context, path, query string) string {
	values := url.Values{}
	if key := s.keyOf(c); key != "" {
		values.Set("key", passOf(readerPass, key))
	}
	if query != "" {
		values.Set("query", query)
	}
	return strings.TrimSuffix(path+"?"+values.Encode(), "?")
}

// listFeeds returns the feeds as the visitor may see them.
func (s *server) listFeeds(c echo.Context) ([]feed.Feed, error) {
	feeds, err := s.config.Feeds.List(c.Request().Context())
	if s.access(c) != components.Open {
		for i := range feeds {
			feeds[i] = feeds[i].Public()
		}
	}
	return feeds, err
}
