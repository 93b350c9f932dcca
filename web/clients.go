package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// clientAddress believes X-Forwarded-For from the given proxies alone. Echo's
// default would believe any private address.
func clientAddress(proxies []netip.Prefix) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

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
		// An address that does not parse is the zero one: such clients share a limit.
		client, _ := netip.ParseAddr(c.RealIP())
		if client.IsLoopback() && !s.config.LimitLoopback {
			return next(c)
		}
		if allowed, _ := s.rates.Allow(subscriber(client)); allowed {
			return next(c)
		}
		wait := int(math.Ceil(60 / float64(perMinute)))
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(wait))
		return refuse(c, http.StatusTooManyRequests, "rate_limited",
			fmt.Sprintf("the limit is %d requests a minute; try again in %d s", perMinute, wait))
	}
}

// subscriber names whoever holds an address. One IPv6 subscriber has a whole /64.
func subscriber(client netip.Addr) string {
	if client = client.Unmap(); client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().String()
	}
	return client.String()
}

// requireKey compares hashes with every key, so that the time it takes tells
// nothing of a key's bytes, length or place.
func (s *server) requireKey(next echo.HandlerFunc) echo.HandlerFunc {
	if len(s.config.APIKeys) == 0 {
		return next
	}
	return func(c echo.Context) error {
		got, matches := sha256.Sum256([]byte(bearerToken(c))), 0
		for _, key := range s.config.APIKeys {
			want := sha256.Sum256([]byte(key))
			matches |= subtle.ConstantTimeCompare(got[:], want[:])
		}
		if matches == 1 {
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
