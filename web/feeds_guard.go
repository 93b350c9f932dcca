package web

import (
	"crypto/sha256"
	"encoding/hex"
	"net"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// passCookie lets a browser change feeds until it closes, once it has given a key.
const passCookie = "verbatim_feeds"

// passOf is the cookie's value for a key. It opens nothing under /api/v1.
func passOf(key string) string {
	sum := sha256.Sum256([]byte(passCookie + " " + key))
	return hex.EncodeToString(sum[:])
}

// access says whether a request may change the feeds and the muted words, which
// are the server's and so everyone's.
func (s *server) access(c echo.Context) components.Access {
	if len(s.config.APIKeys) == 0 {
		if s.isLocal(c) {
			return components.Open
		}
		return components.Closed
	}
	var passes []string
	for _, key := range s.config.APIKeys {
		passes = append(passes, passOf(key))
	}
	if cookie, err := c.Cookie(passCookie); err == nil && isAmong(cookie.Value, passes) || isAmong(bearerToken(c), s.config.APIKeys) {
		return components.Open
	}
	return components.Locked
}

// isLocal reports whether only this machine's user can have sent a request.
// Another name for the server, or a forwarding header, means a proxy, or a site
// that has pointed its own name here.
func (s *server) isLocal(c echo.Context) bool {
	request := c.Request()
	host := request.Host
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return s.config.Loopback && request.Header.Get(echo.HeaderXForwardedFor)+request.Header.Get("Forwarded") == "" &&
		(addressOf(host).IsLoopback() || strings.HasSuffix("."+strings.ToLower(host), ".localhost"))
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
			Name: passCookie, Value: passOf(key), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: c.Scheme() == "https",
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
