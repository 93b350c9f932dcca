package web

import (
	"net/netip"
	"testing"
)

func TestAnotherHostNameIsRefused(t *testing.T) {
	peer := []netip.Prefix{netip.MustParsePrefix("192.0.2.1/32")} // that of httptest's requests
	own := []string{"News.example"}
	for name, test := range map[string]struct {
		config    Config
		host      string
		forwarded bool
		status    int
	}{
		"localhost":                       {Config{Loopback: true}, "LocalHost.:8080", false, 200},
		"an address":                      {Config{Loopback: true}, "[::1]:8080", false, 200},
		"another name":                    {Config{Loopback: true}, "other.example", false, 403},
		"one that starts like localhost":  {Config{Loopback: true}, "localhost.other.example", false, 403},
		"one that claims a proxy":         {Config{Loopback: true}, "other.example", true, 403},
		"through a trusted proxy":         {Config{Loopback: true, TrustedProxies: peer}, "news.example", true, 200},
		"beside a trusted proxy":          {Config{Loopback: true, TrustedProxies: peer}, "other.example", false, 403},
		"its own name":                    {Config{Loopback: true, Hosts: own}, "news.example:443", false, 200},
		"not its own, through a proxy":    {Config{Loopback: true, Hosts: own, TrustedProxies: peer}, "other.example", true, 403},
		"beyond loopback":                 {Config{}, "other.example", false, 200},
		"beyond loopback and not its own": {Config{Hosts: own}, "other.example", false, 403},
	} {
		t.Run(name, func(t *testing.T) {
			app, headers := New(withFeeds(t, test.config)), []string{"Host", test.host}
			if test.forwarded {
				headers = append(headers, "X-Forwarded-For", "203.0.113.7")
			}
			for _, path := range []string{"/", "/briefing", "/stories.atom", "/api/v1/feeds", "/metrics", "/healthz"} {
				wantReply(t, visit(app, path, nil, headers...), test.status)
			}
		})
	}
}
