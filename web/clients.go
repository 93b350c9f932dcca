package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// clientAddress follows X-Forwarded-For back through the given proxies. Echo's
// own extractor takes a hop with a port, or one that is no address, for the proxy.
func clientAddress(proxies []netip.Prefix) echo.IPExtractor {
	return func(request *http.Request) string {
		client := addressOf(request.RemoteAddr)
		forwarded := strings.Join(request.Header.Values(echo.HeaderXForwardedFor), ",")
		for _, hop := range slices.Backward(strings.FieldsFunc(forwarded, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })) {
			if !slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(client) }) {
				break
			}
			client = addressOf(hop)
		}
		return client.String()
	}
}

// addressOf reads an address with or without a port. What does not parse is the
// zero address, so such clients share their limits.
func addressOf(text string) netip.Addr {
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return address.Unmap().WithZone("")
}

func clientOf(c echo.Context) netip.Addr { return addressOf(c.RealIP()) }

// newRates lets a client spend a minute's allowance at once.
func newRates(perMinute int) *middleware.RateLimiterMemoryStore {
	return middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
		Rate: rate.Limit(perMinute) / 60, Burst: perMinute,
	})
}

func (s *server) limitRate(next echo.HandlerFunc) echo.HandlerFunc {
	perMinute := s.config.RateLimit
	if perMinute == 0 {
		return next
	}
	return func(c echo.Context) error {
		client := clientOf(c)
		if client.IsLoopback() && !s.config.LimitLoopback {
			return next(c)
		}
		if allowed, _ := s.rates.Allow(subscriber(client)); allowed {
			return next(c)
		}
		wait := int(math.Ceil(60 / float64(perMinute)))
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(wait))
		return refuse(c, api.NewProblem(http.StatusTooManyRequests, "rate_limited", "",
			fmt.Sprintf("the limit is %d requests a minute; try again in %d s", perMinute, wait)))
	}
}

// subscriber names whoever holds an address. One IPv6 subscriber has a whole /64.
func subscriber(client netip.Addr) string {
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().String()
	}
	return client.String()
}

// isAmong compares hashes with every secret, so that the time it takes tells
// nothing of a secret's bytes, length or place.
func isAmong(given string, secrets []string) bool {
	got, matches := sha256.Sum256([]byte(given)), 0
	for _, secret := range secrets {
		want := sha256.Sum256([]byte(secret))
		matches |= subtle.ConstantTimeCompare(got[:], want[:])
	}
	return matches == 1
}

func (s *server) requireKey(next echo.HandlerFunc) echo.HandlerFunc {
	if len(s.config.APIKeys) == 0 {
		return next
	}
	return func(c echo.Context) error {
		if isAmong(bearerToken(c), s.config.APIKeys) {
			return next(c)
		}
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Bearer realm="verbatim"`)
		return api.NewProblem(http.StatusUnauthorized, "unauthorized", "",
			`this server needs a valid API key, sent as "Authorization: Bearer KEY"`)
	}
}

func bearerToken(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
