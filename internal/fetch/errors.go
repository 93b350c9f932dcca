package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
)

// ErrTimeout is for a site that kept a fetch waiting past its time limit.
var ErrTimeout = errors.New("the site did not answer in time")

var (
	errOff       = errors.New("fetching links is turned off; paste the text or send the file")
	errInvalid   = errors.New("it is not a valid link")
	errScheme    = errors.New("only http and https links are fetched")
	errRedirects = fmt.Errorf("it redirects more than %d times", maxRedirects)
	errGuarded   = errors.New("its address is private or local, and this server fetches only public ones")
)

// StatusError is a reply that carries no page.
type StatusError struct {
	Code int
	// Header holds such fields as Retry-After and ETag.
	Header http.Header
}

func (e *StatusError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("the site answered %d %s", e.Code, http.StatusText(e.Code)))
	if e.Code == http.StatusUnauthorized || e.Code == http.StatusPaymentRequired || e.Code == http.StatusForbidden {
		text += "; open the page in a browser and paste its text"
	}
	return text
}

func tooLarge(limit int64) error {
	return errors.New("it is larger than the limit of " + bytesize.String(limit))
}

// cause words a failure of package http, whose errors quote addresses.
func cause(err error) error {
	for _, known := range []error{errGuarded, context.Canceled} {
		if errors.Is(err, known) {
			return known
		}
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return ErrTimeout
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the site's name was not found")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("the site's certificate is not trusted")
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return errors.New("the site does not speak HTTPS; try the link with http")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return errors.New("the site could not be reached")
	} else if ok || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the connection broke before the page had arrived")
	}
	return errors.New("the site's answer is not valid HTTP")
}
