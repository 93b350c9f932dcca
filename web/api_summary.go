package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"os"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func (s *server) postSummary(c echo.Context) error { return answerJSON(s, c, s.service.Summarize) }

func (s *server) postStories(c echo.Context) error { return answerJSON(s, c, s.service.Stories) }

func answerJSON[Reply any](s *server, c echo.Context, answer func(context.Context, api.Request) (Reply, error)) error {
	request, err := s.readJSON(c)
	if err != nil {
		return err
	}
	reply, err := answer(c.Request().Context(), request)
	if err != nil {
		return err
	}
	return writeJSON(c, http.StatusOK, reply)
}

func (s *server) readJSON(c echo.Context) (api.Request, error) {
	body, err := openBody(c, s.service.Limits().BodyBytes(), echo.MIMEApplicationJSON)
	if err != nil {
		return api.Request{}, err
	}
	request, err := api.Decode(body)
	return request, body.explain(err)
}

// requestBody remembers why reading stopped, which a decoder's error may not tell.
type requestBody struct {
	reader io.Reader
	err    error
}

// openBody refuses, from the headers alone where it can, a body that is not of
// one of the media types or is longer than limit.
func openBody(c echo.Context, limit int64, mediaTypes ...string) (*requestBody, error) {
	request := c.Request()
	// The empty type of a header that does not parse is refused like any other.
	mediaType, _, _ := mime.ParseMediaType(request.Header.Get(echo.HeaderContentType))
	switch encoding := request.Header.Get(echo.HeaderContentEncoding); {
	case !slices.Contains(mediaTypes, mediaType):
		return nil, api.NewProblem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
			fmt.Sprintf("the Content-Type must be %s, not %q", mediaTypes[0], mediaType))
	case encoding != "" && encoding != "identity":
		return nil, api.NewProblem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
			fmt.Sprintf("the body must be sent uncompressed, not with the Content-Encoding %q", encoding))
	case request.ContentLength > limit:
		return nil, &http.MaxBytesError{Limit: limit}
	}
	return &requestBody{reader: http.MaxBytesReader(nil, request.Body, limit)}, nil
}

func (b *requestBody) Read(p []byte) (int, error) {
	n, err := b.reader.Read(p)
	if err != io.EOF {
		b.err = err
	}
	return n, err
}

// explain blames the body for its consumer's error, if reading it failed.
func (b *requestBody) explain(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](b.err); tooLarge {
		return b.err
	}
	switch {
	case errors.Is(b.err, os.ErrDeadlineExceeded):
		return api.NewProblem(http.StatusRequestTimeout, "slow_body", "", "the body did not arrive within the time limit")
	case b.err != nil:
		return api.NewProblem(http.StatusBadRequest, "incomplete_body", "", "the body could not be read to its end")
	}
	return err
}

// writeJSON leaves <, > and & as they are, like the command line's JSON.
func writeJSON(c echo.Context, status int, value any) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	c.Response().Status = status
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
