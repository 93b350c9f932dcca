package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// mostFormFields is net/url's limit, which multipart forms are held to as well.
const mostFormFields = 10_000

// readDraft reads the desk's form. On an error too it returns a draft, of as
// much as could be read, and leaves it in the context for errorPage.
func (s *server) readDraft(c echo.Context) (*draft, error) {
	limits := s.service.Limits()
	request := c.Request()
	request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, limits.BodyBytes())
	values, files, err := readFields(request)
	d := newDraft(limits)
	d.fill(values)
	d.files = files
	c.Set(draftKey, d)
	return d, err
}

func readFields(request *http.Request) (values url.Values, files []api.File, err error) {
	mediaType, _, _ := mime.ParseMediaType(request.Header.Get(echo.HeaderContentType))
	switch mediaType {
	case echo.MIMEApplicationForm:
		err = request.ParseForm()
		values = request.PostForm
	case echo.MIMEMultipartForm:
		values, files, err = readParts(request)
	default:
		return nil, nil, api.NewProblem(http.StatusUnsupportedMediaType, "unsupported_media_type", "",
			"the content type must be that of a form, URL-encoded or multipart; JSON goes to /api/v1/summary")
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		err = api.NewProblem(http.StatusBadRequest, "malformed_form", "", "the form is malformed: "+err.Error())
	}
	return values, files, err
}

// readParts streams a multipart form. ParseMultipartForm would stop at 1,000
// parts, write uploads to disk, and keep nothing after an error.
func readParts(request *http.Request) (values url.Values, files []api.File, err error) {
	parts, err := request.MultipartReader()
	if err != nil {
		return nil, nil, err
	}
	values = url.Values{}
	for range mostFormFields {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means that the form was cut short.
			return values, files, nil
		} else if err != nil {
			return values, files, err
		}
		data, err := io.ReadAll(part)
		switch {
		case err != nil:
			return values, files, err
		case part.FormName() != "file":
			values.Add(part.FormName(), string(data))
		case part.FileName() != "":
			files = append(files, api.File{Name: part.FileName(), Data: data})
		}
	}
	return values, files, fmt.Errorf("it has more than %d fields", mostFormFields)
}

// fill takes the draft's fields from a form. Each may be absent.
func (d *draft) fill(values url.Values) {
	for _, list := range values {
		for i, value := range list {
			// A browser sends each line end as CRLF, whatever was typed.
			list[i] = strings.ReplaceAll(strings.ToValidUTF8(value, "\uFFFD"), "\r\n", "\n")
		}
	}
	for i := range values["text"] {
		d.Boxes = append(d.Boxes, boxAt(values, i))
	}
	d.Unit = values.Get("unit")
	for _, length := range []struct {
		unit  string
		value *string
	}{{"sentences", &d.Sentences}, {"words", &d.Words}, {"percent", &d.Percent}} {
		if typed := strings.TrimSpace(values.Get(length.unit)); typed != "" {
			*length.value = typed
			d.Unit = cmp.Or(d.Unit, length.unit)
		}
	}
	d.Unit = cmp.Or(d.Unit, "sentences")
	d.Links, d.Query, d.Language = values.Get("links"), values.Get("query"), values.Get("language")
	d.View, d.Marks, d.History = values.Get("view"), values.Get("marks"), values["history"]
	d.Drawn, d.actions = values.Get("drawn"), values["do"]
	d.export = exportOptions(values)
}

func boxAt(values url.Values, index int) components.Box {
	at := func(name string) string {
		if index < len(values[name]) {
			return values[name][index]
		}
		return ""
	}
	ticked := func(name string) bool { return slices.Contains(values[name], strconv.Itoa(index)) }
	return components.Box{
		Text: at("text"), Title: at("title"), Source: at("source"), URL: at("url"), Published: at("published"),
		Structure: at("structure"), Failure: at("failure"), Known: ticked("known"), Aside: ticked("aside"),
	}
}
