package web

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"os"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// accept refuses, from the headers alone where it can, a body that is not of one
// of the media types or is longer than limit.
func accept(limit int64, mediaTypes ...string) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			// The empty type of a header that does not parse is refused like any other.
			mediaType, _, _ := mime.ParseMediaType(request.Header.Get(echo.HeaderContentType))
			switch encoding := request.Header.Get(echo.HeaderContentEncoding); {
			case !slices.Contains(mediaTypes, mediaType):
				return api.NewProblem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
					fmt.Sprintf("the Content-Type must be %s, not %q", mediaTypes[0], mediaType))
			case encoding != "" && encoding != "identity":
				return api.NewProblem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
					fmt.Sprintf("the body must be sent uncompressed, not with the Content-Encoding %q", encoding))
			case request.ContentLength > limit:
				return &http.MaxBytesError{Limit: limit}
			}
			request.Body = http.MaxBytesReader(nil, request.Body, limit)
			return next(c)
		}
	}
}

// receive reads a body into memory, up to just past the limit, and leaves it for
// the handler to read as usual. The bytes are charged as they come, so a client
// that stalls holds only what it has sent.
func (s *server) receive(c echo.Context) (size int64, err error) {
	request, body := c.Request(), c.Request().Body
	if request.ContentLength == 0 {
		return 0, nil
	}
	pieceBytes := int64(32 << 10)
	if request.ContentLength > 0 {
		pieceBytes = min(pieceBytes, request.ContentLength)
	}
	var pieces net.Buffers
	request.Body = io.NopCloser(io.MultiReader(&pieces, body))
	for size <= s.service.Limits().BodyBytes() {
		if size%pieceBytes == 0 {
			pieces = append(pieces, make([]byte, 0, pieceBytes))
		}
		last := &pieces[len(pieces)-1]
		n, err := body.Read((*last)[len(*last):pieceBytes])
		*last = (*last)[:len(*last)+n]
		if err := admit.Hold(request.Context(), int64(n)); err != nil {
			return size, err
		}
		if size += int64(n); err == io.EOF {
			break
		} else if err != nil {
			return size, bodyProblem(err)
		}
	}
	return size, nil
}

// bodyProblem says why a body could not be read.
func bodyProblem(err error) *api.Problem {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return api.AsProblem(err)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return api.NewProblem(http.StatusRequestTimeout, "slow_body", "", "the body did not arrive within the time limit")
	}
	return api.NewProblem(http.StatusBadRequest, "incomplete_body", "", "the body could not be read to its end")
}
