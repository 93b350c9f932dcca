package fetch

import (
	"net/netip"
	"testing"
)

// The guard is called as a function here. Nothing is dialled.
func TestGuard(t *testing.T) {
	check := guard([]netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")})
	for name, test := range map[string]struct {
		address string
		allowed bool
	}{
		"public":                {"93.184.216.34:443", true},
		"public on any port":    {"93.184.216.34:8080", true},
		"public IPv6":           {"[2600::1]:443", true},
		"an allowed range":      {"10.1.2.3:80", true},
		"beside that range":     {"10.2.2.3:80", false},
		"loopback":              {"127.0.0.1:80", false},
		"loopback IPv6":         {"[::1]:80", false},
		"loopback in IPv6 form": {"[::ffff:127.0.0.1]:80", false},
		"unspecified":           {"0.0.0.0:80", false},
		"private":               {"192.168.1.1:80", false},
		"link-local":            {"169.254.1.1:80", false},
		"link-local IPv6":       {"[fe80::1%eth0]:80", false},
		"unique local IPv6":     {"[fd00::1]:80", false},
		"carrier-grade NAT":     {"100.64.0.1:80", false},
		"not an address":        {"nowhere", false},
	} {
		t.Run(name, func(t *testing.T) {
			if err := check("tcp", test.address, nil); (err == nil) != test.allowed {
				t.Errorf("error = %v, want allowed = %v", err, test.allowed)
			}
		})
	}
}
