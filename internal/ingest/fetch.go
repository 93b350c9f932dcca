package ingest

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
)

const (
	// fetchTimeout leaves a third of the server's time for a request to
	// summarize what did arrive.
	fetchTimeout = 20 * time.Second
	dialTimeout  = 10 * time.Second
	maxRedirects = 10
)

var (
	errScheme    = errors.New("only http and https links are fetched")
	errRedirects = fmt.Errorf("it redirects more than %d times", maxRedirects)
	errGuarded   = errors.New("its address is private or local, and this server fetches only public ones")
)

func newClient(config Config) *http.Client {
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
	return &http.Client{Transport: transport, Timeout: fetchTimeout, CheckRedirect: checkRedirect}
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

func checkRedirect(req *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return errRedirects
	}
	return checkURL(req.URL)
}

func checkURL(address *url.URL) error {
	if address.Scheme != "http" && address.Scheme != "https" {
		return errScheme
	}
	return nil
}

// URL fetches and reads a page or file of at most maxBytes once decompressed.
func (r *Reader) URL(ctx context.Context, link string, maxBytes int64) (Document, error) {
	if !r.config.Fetch {
		return Document{}, errors.New("fetching links is turned off; paste the text or send the file")
	}
	response, err := r.get(ctx, link)
	if err != nil {
		return Document{}, fetchCause(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := readBody(response, maxBytes)
	if err != nil {
		return Document{}, err
	}
	final := response.Request.URL
	contentType := response.Header.Get("Content-Type")
	// Servers send Markdown as plain text, and anything as a stream of octets.
	if named := mediaTypeOf(final.Path); named != "" && !strings.Contains(contentType, "html") {
		_, parameters, _ := strings.Cut(contentType, ";")
		contentType = named + ";" + parameters
	}
	doc, err := r.read(ctx, data, contentType)
	if err != nil {
		return Document{}, err
	}
	doc.Source = cmp.Or(doc.Source, siteOf(final))
	return doc, nil
}

func siteOf(address *url.URL) string { return strings.TrimPrefix(address.Hostname(), "www.") }

func (r *Reader) get(ctx context.Context, link string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return nil, errors.New("it is not a valid link")
	}
	if err := checkURL(req.URL); err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", cmp.Or(r.config.UserAgent, "Verbatim"))
	req.Header.Set("Accept", "text/html, application/xhtml+xml, */*;q=0.8")
	// Some sites redirect until they get their cookie back. The jar serves one
	// fetch, so no user's cookie is sent for another.
	client := *r.client
	if client.Jar, err = cookiejar.New(nil); err != nil {
		return nil, err
	}
	return client.Do(req)
}

func readBody(response *http.Response, maxBytes int64) ([]byte, error) {
	if code := response.StatusCode; code/100 != 2 {
		cause := strings.TrimSpace(fmt.Sprintf("the site answered %d %s", code, http.StatusText(code)))
		if code == http.StatusUnauthorized || code == http.StatusPaymentRequired || code == http.StatusForbidden {
			cause += "; open the page in a browser and paste its text"
		}
		return nil, errors.New(cause)
	}
	tooLarge := errors.New("it is larger than the limit of " + Size(maxBytes))
	if response.ContentLength > maxBytes {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	if err != nil {
		return nil, fetchCause(err)
	}
	if int64(len(data)) > maxBytes {
		return nil, tooLarge
	}
	return data, nil
}

// fetchCause words a failure without the addresses that Go's errors hold, which
// would tell a stranger about the server's network.
func fetchCause(err error) error {
	if errors.Is(err, errGuarded) {
		return errGuarded
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return errors.New("the site did not answer in time")
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the site's name was not found")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("the site's certificate is not trusted")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return errors.New("the site could not be reached")
	} else if ok || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the connection broke before the page had arrived")
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	return err
}
