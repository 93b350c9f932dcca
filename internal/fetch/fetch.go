// Package fetch gets pages, files and feeds over HTTP, within limits of size
// and time. It only waits: what arrives is read elsewhere.
//
// Its errors are for users. Each completes "LINK could not be read: ", and none
// quotes an address, which may hold a password or tell of the server's network.
package fetch

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"slices"
	"time"
)

const (
	// timeout leaves a third of the server's time for a request to summarize
	// what did arrive.
	timeout      = 20 * time.Second
	dialTimeout  = 10 * time.Second
	maxRedirects = 10
)

// Config sets how links are fetched. With its zero value, none is.
type Config struct {
	// Fetch allows links to be fetched at all.
	Fetch bool
	// Guard refuses every address that is not on the public internet, except
	// those in Allow. Set it when links come from other people.
	Guard bool
	Allow []netip.Prefix
	// UserAgent defaults to "Verbatim".
	UserAgent string
}

// Client fetches links. It is safe for concurrent use.
type Client struct {
	config    Config
	dialer    *net.Dialer
	transport *http.Transport
}

// New returns a Client.
func New(config Config) *Client {
	dialer := &net.Dialer{Timeout: dialTimeout}
	transport := &http.Transport{
		DialContext:            dialer.DialContext,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    dialTimeout,
		MaxIdleConns:           32,
		IdleConnTimeout:        time.Minute,
		MaxResponseHeaderBytes: 1 << 20,
	}
	// Through a proxy the guard would see the proxy's address and not the page's.
	if config.Guard {
		dialer.Control = guard(config.Allow)
	} else {
		transport.Proxy = http.ProxyFromEnvironment
	}
	return &Client{config: config, dialer: dialer, transport: transport}
}

// Close frees idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Request names what to get.
type Request struct {
	// URL may hold a name and password, which are sent as Basic authentication
	// to its own site alone.
	URL string
	// Header adds to the default headers, and replaces those that it names.
	Header http.Header
	// MaxBytes bounds the body once it is decompressed.
	MaxBytes int64
	// Reserve, if set, is told the size of each piece of a body before it is
	// kept. It may wait. Its error ends the fetch, and is returned as it is.
	Reserve func(ctx context.Context, bytes int64) error
	// Redirect, if set, is told of each redirect before it is followed, and
	// whether its status is 301 or 308. Its error, too, ends the fetch as it is.
	Redirect func(to *url.URL, permanent bool) error
}

// Response is a reply with a status of 200 to 299.
type Response struct {
	// URL is where the last redirect led, without a name or password.
	URL    *url.URL
	Header http.Header
	Body   []byte
}

// Get follows redirects, and a page's <meta refresh> as one. Any other status
// outside 200 to 299, 304 Not Modified too, is a *StatusError.
func (c *Client) Get(ctx context.Context, req Request) (*Response, error) {
	if !c.config.Fetch {
		return nil, errOff
	}
	address, err := url.Parse(req.URL)
	if err != nil {
		return nil, errInvalid
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	// Some sites redirect until they get their cookie back. The jar serves one
	// fetch, so no user's cookie is sent for another.
	jar, _ := cookiejar.New(nil) // never fails
	redirects, first := 0, address
	var refused error
	redirect := func(to *url.URL, status int) error {
		PassLogin(first, to)
		if redirects++; redirects > maxRedirects {
			refused = errRedirects
		} else if refused = prepare(to); refused == nil && req.Redirect != nil {
			refused = req.Redirect(to, status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect)
		}
		return refused
	}
	client := &http.Client{Transport: c.transport, Jar: jar, CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		next.Header.Del("Referer") // it would tell the next site any secret in the address
		return redirect(next.URL, next.Response.StatusCode)
	}}
	for err = prepare(address); err == nil; err = redirect(address, http.StatusOK) {
		response, err := c.get(ctx, client, address, req)
		if err != nil {
			return nil, cmp.Or(refused, err)
		}
		if address = refreshTarget(response); address == nil {
			response.URL.User = nil
			return response, nil
		}
	}
	return nil, err
}

func (c *Client) get(ctx context.Context, client *http.Client, address *url.URL, req Request) (*Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, errInvalid
	}
	request.Header.Set("User-Agent", cmp.Or(c.config.UserAgent, "Verbatim"))
	request.Header.Set("Accept", "text/html, application/xhtml+xml, */*;q=0.8")
	maps.Copy(request.Header, req.Header)
	response, err := client.Do(request)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		return nil, &StatusError{Code: response.StatusCode, Header: response.Header}
	}
	body, err := readBody(ctx, response, req)
	if err != nil {
		return nil, err
	}
	return &Response{URL: response.Request.URL, Header: response.Header, Body: body}, nil
}

func readBody(ctx context.Context, response *http.Response, req Request) ([]byte, error) {
	if response.ContentLength > req.MaxBytes {
		return nil, tooLarge(req.MaxBytes)
	}
	var pieces [][]byte
	var size int64
	for {
		const pieceBytes = 64 << 10
		piece, err := io.ReadAll(io.LimitReader(response.Body, pieceBytes))
		if err != nil {
			return nil, cause(err)
		}
		if len(piece) == 0 {
			return slices.Concat(pieces...), nil
		}
		if size += int64(len(piece)); size > req.MaxBytes {
			return nil, tooLarge(req.MaxBytes)
		}
		if req.Reserve != nil {
			if err := req.Reserve(ctx, int64(len(piece))); err != nil {
				return nil, err
			}
		}
		pieces = append(pieces, piece)
	}
}
