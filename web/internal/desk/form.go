package desk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

const (
	// mostFormFields is net/url's limit, which multipart forms are held to as well.
	mostFormFields = 10_000
	// mostDiscarded bounds the bytes of oversized files that are read past, to
	// reach the fields after them.
	mostDiscarded = 1 << 30
)

// Read reads the desk's form. On an error too it returns a draft, of as much as
// could be read.
func Read(request *http.Request, limits api.Limits) (*Draft, error) {
	values, files, err := readFields(request, limits)
	d := New(limits)
	d.fill(values)
	d.files = files
	return d, err
}

func readFields(request *http.Request, limits api.Limits) (values url.Values, files []api.File, err error) {
	mediaType, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
	switch mediaType {
	case "application/x-www-form-urlencoded":
		request.Body = http.MaxBytesReader(nil, request.Body, limits.BodyBytes())
		err = request.ParseForm()
		values = request.PostForm
	case "multipart/form-data":
		request.Body = http.MaxBytesReader(nil, request.Body, limits.BodyBytes()+mostDiscarded)
		values, files, err = readParts(request, limits)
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
func readParts(request *http.Request, limits api.Limits) (values url.Values, files []api.File, err error) {
	parts, err := request.MultipartReader()
	if err != nil {
		return nil, nil, err
	}
	values, room := url.Values{}, limits.BodyBytes()
	for range mostFormFields {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means that the form was cut short.
			return values, files, nil
		} else if err != nil {
			return values, files, err
		}
		if part.FormName() == "file" {
			if part.FileName() != "" {
				files = append(files, readFile(part, limits.FileBytes, room))
				room -= int64(len(files[len(files)-1].Data))
			}
			continue
		}
		data, err := io.ReadAll(io.LimitReader(part, room+1))
		if room -= int64(len(data)); room < 0 {
			err = &http.MaxBytesError{Limit: limits.BodyBytes()}
		}
		if err != nil {
			return values, files, err
		}
		values.Add(part.FormName(), string(data))
	}
	return values, files, fmt.Errorf("it has more than %d fields", mostFormFields)
}

// readFile reads an upload. One that is too large fails alone.
func readFile(part *multipart.Part, limit, room int64) api.File {
	const laterFields = 64 << 10
	room = max(room-laterFields, 0)
	data, err := io.ReadAll(io.LimitReader(part, min(limit, room)+1))
	switch size := int64(len(data)); {
	case size > limit:
		err = fmt.Errorf("it is larger than the limit of %s a file", bytesize.String(limit))
	case size > room:
		err = errors.New("it is too much to send at once with the rest; add it by itself")
	case err == nil:
		return api.File{Name: part.FileName(), Data: data}
	}
	return api.File{Name: part.FileName(), Err: err}
}

// fill takes the draft's fields from a form. Each may be absent.
func (d *Draft) fill(values url.Values) {
	for _, list := range values {
		for i, value := range list {
			// A browser sends each line end as CRLF, whatever was typed.
			list[i] = strings.ReplaceAll(strings.ToValidUTF8(value, "\uFFFD"), "\r\n", "\n")
		}
	}
	d.Boxes = nil
	taken := map[string]bool{}
	for i := range values["text"] {
		box := boxAt(values, i)
		if taken[box.Key] {
			box.Key = newKey()
		}
		d.Boxes, taken[box.Key] = append(d.Boxes, box), true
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
	d.Entries = strings.TrimSpace(cmp.Or(values.Get("entries"), values.Get("sentences"), d.Entries))
	d.Spread = strings.TrimSpace(values.Get("spread"))
	d.Links, d.Query, d.Language = values.Get("links"), values.Get("query"), values.Get("language")
	d.Plain, d.reading = values.Has("plain"), values["reading"]
	d.View, d.marks, d.History = values.Get("view"), parseMarks(values.Get("marks")), values["history"]
	d.Groups, d.Drawn, d.scripted = values.Get("groups"), values.Get("drawn"), values.Has("scripted")
	d.actions, d.export = values["do"], exportOptions(values)
	d.move = strings.Fields(values.Get("to") + " " + values.Get("moved"))
}

var keyShape = lazy.Regexp(`^k[a-z0-9]{1,16}$`)

func boxAt(values url.Values, index int) components.Box {
	at := func(name string) string {
		if index < len(values[name]) {
			return values[name][index]
		}
		return ""
	}
	box := components.Box{
		Key: at("key"), Text: at("text"), Title: at("title"), Source: at("source"), URL: at("url"),
		Published: at("published"), Imported: at("imported"), Failure: at("failure"),
	}
	if !keyShape().MatchString(box.Key) {
		box.Key = keyAt(index)
	}
	isNamed := func(word string) bool { return names(word, box, index) }
	box.Known, box.Aside = slices.ContainsFunc(values["known"], isNamed), slices.ContainsFunc(values["aside"], isNamed)
	return box
}
