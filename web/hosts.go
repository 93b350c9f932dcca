package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// knownHost refuses a request under a name that is not the server's. A site that
// points its own name at this machine (DNS rebinding) could otherwise have a
// visitor's browser read from the server.
func (s *server) knownHost(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.answersTo(c.Request()) {
			return refuse(c, api.NewProblem(http.StatusForbidden, "unknown_host", "",
				"this server does not answer to that host name; open it as localhost, or start it with --host NAME"))
		}
		return next(c)
	}
}

func (s *server) answersTo(request *http.Request) bool {
	host := hostName(request.Host)
	switch {
	case host == "" || isLocalhost(host) || addressOf(host).IsValid():
		return true // no site can point these anywhere
	case len(s.config.Hosts) > 0:
		return slices.ContainsFunc(s.config.Hosts, func(own string) bool { return hostName(own) == host })
	}
	peer := addressOf(request.RemoteAddr)
	return !s.config.Loopback ||
		isForwarded(request) && slices.ContainsFunc(s.config.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer) })
}

// isLocal reports whether only this machine's user can have sent a request.
func (s *server) isLocal(request *http.Request) bool {
	host := hostName(request.Host)
	return s.config.Loopback && !isForwarded(request) && (isLocalhost(host) || addressOf(host).IsLoopback())
}

// isForwarded reports whether a request has a header that proxies add.
func isForwarded(request *http.Request) bool {
	for name := range request.Header {
		// Such as X-Real-IP, True-Client-IP and CF-Connecting-IP.
		if name == "Via" || strings.Contains(name, "Forwarded") || strings.HasSuffix(name, "-Ip") {
			return true
		}
	}
	return false
}

func isLocalhost(name string) bool { return strings.HasSuffix("."+name, ".localhost") }

// hostName is a host in lower case, without its port and any final dot.
func hostName(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
