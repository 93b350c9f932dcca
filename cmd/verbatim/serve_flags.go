package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

// sharedFlags set up the service for other people's input, in a server, a worker or an assistant's tools.
type sharedFlags struct {
	MaxText     int64     `env:"VERBATIM_MAX_TEXT" default:"${maxText}" placeholder:"MIB" group:"Limits" help:"Most text in a request, in MiB (default: ${default})."`
	MaxFile     int64     `env:"VERBATIM_MAX_FILE" default:"${maxFile}" placeholder:"MIB" group:"Limits" help:"Largest file or page, in MiB (default: ${default})."`
	MaxArticles int       `env:"VERBATIM_MAX_ARTICLES" default:"${maxArticles}" placeholder:"N" group:"Limits" help:"Most articles in a request (default: ${default})."`
	Timeout     duration  `env:"VERBATIM_TIMEOUT" default:"30s" placeholder:"TIME" group:"Limits" help:"Time limit of a request or a job's line (default: ${default})."`
	FetchAllow  []network `env:"VERBATIM_FETCH_ALLOW" placeholder:"CIDR" group:"Links" help:"Also fetch from this private range. May be repeated."`
	NoFetch     bool      `env:"VERBATIM_NO_FETCH" group:"Links" help:"Fetch no links."`
}

// limitDefaults gives the flags above the server's default limits.
func limitDefaults() kong.Vars {
	limits := api.ServerLimits()
	return kong.Vars{
		"maxText": fmt.Sprint(limits.TextBytes >> 20), "maxFile": fmt.Sprint(limits.FileBytes >> 20),
		"maxArticles": fmt.Sprint(limits.Articles),
	}
}

func (f sharedFlags) check() error {
	if f.Timeout == 0 {
		return errors.New("--timeout must be more than 0")
	}
	return cmp.Or(
		inRange("max-text", f.MaxText, 1), inRange("max-file", f.MaxFile, 1),
		inRange("max-articles", int64(f.MaxArticles), 1),
	)
}

// service fetches behind the guard, because its links come from other people.
func (f sharedFlags) service() *api.Service {
	limits := api.Limits{TextBytes: f.MaxText << 20, FileBytes: f.MaxFile << 20, Articles: f.MaxArticles}
	return api.New(limits, f.links())
}

func (f sharedFlags) links() fetch.Config {
	return fetch.Config{Fetch: !f.NoFetch, Guard: true, Allow: prefixes(f.FetchAllow), UserAgent: userAgent()}
}

// inRange keeps a count small enough that it cannot overflow as MiB.
func inRange(flag string, value, least int64) error {
	const most = 1_000_000_000
	if value < least || value > most {
		return fmt.Errorf("--%s must be from %d to %d", flag, least, most)
	}
	return nil
}

// duration is a flag such as 30s or 12h, or 90d, which package time does not read.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	value, unit := string(text), int64(1)
	if days, ok := strings.CutSuffix(value, "d"); ok && strings.Trim(days, "0123456789.") == "" {
		value, unit = days+"h", 24
	}
	const century = 100 * 365 * 24 * time.Hour
	parsed, err := time.ParseDuration(value)
	if err != nil || parsed < 0 || int64(parsed) > int64(century)/unit {
		return fmt.Errorf("%q is not a time such as 30s, 12h or 90d", text)
	}
	*d = duration(int64(parsed) * unit)
	return nil
}

// network is a flag that holds a range such as 10.0.0.0/8, or one address.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	value := strings.TrimSpace(string(text))
	if address, err := netip.ParseAddr(value); err == nil {
		value = fmt.Sprintf("%s/%d", address, address.BitLen())
	}
	prefix, err := netip.ParsePrefix(value)
	if err != nil {
		return fmt.Errorf("%q is not an address or a range such as 10.0.0.0/8", text)
	}
	*n = network(prefix.Masked())
	return nil
}

func prefixes(networks []network) []netip.Prefix {
	converted := make([]netip.Prefix, len(networks))
	for i, n := range networks {
		converted[i] = netip.Prefix(n)
	}
	return converted
}
