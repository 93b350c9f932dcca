package fetch

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"
)

// prepare refuses an address of another scheme, and escapes its query as a
// browser does (the URL Standard's query set). Package url leaves it as typed.
func prepare(address *url.URL) error {
	if address.Scheme != "http" && address.Scheme != "https" {
		return errScheme
	}
	if address.Host == "" {
		return errInvalid
	}
	var query strings.Builder
	for _, c := range []byte(address.RawQuery) {
		if c <= ' ' || c > '~' || c == '"' || c == '<' || c == '>' {
			fmt.Fprintf(&query, "%%%02X", c)
		} else {
			query.WriteByte(c)
		}
	}
	address.RawQuery = query.String()
	return nil
}

// guard returns a check for the dialer, which runs it on the resolved address
// of every connection, so on each redirect too.
func guard(allow []netip.Prefix) func(network, address string, conn syscall.RawConn) error {
	guardian := ssrf.New()
	return func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return errGuarded
		}
		ip := target.Addr().Unmap()
		if slices.ContainsFunc(allow, func(prefix netip.Prefix) bool { return prefix.Contains(ip) }) ||
			guardian.SafeAddr(ip) == nil {
			return nil
		}
		return errGuarded
	}
}
