package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decode reads one JSON request and nothing after it. Its error is a *Problem
// that names the field at fault, if there is one.
func (l Limits) Decode(r io.Reader) (Request, error) {
	data, err := io.ReadAll(r)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return Request{}, AsProblem(err)
	}
	if err != nil {
		return Request{}, malformed("the request could not be read to its end")
	}
	return l.decode(data)
}

func (l Limits) decode(data []byte) (Request, error) {
	if int64(len(data)) > l.BodyBytes() {
		return Request{}, AsProblem(&http.MaxBytesError{Limit: l.BodyBytes()})
	}
	if err := surveyOf(data).check(l); err != nil {
		return Request{}, err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if req, ok := decodeQuickly(data); ok {
		return req, nil
	}
	return decodeLeniently(data)
}

// decodeQuickly reads a request that is strictly right, in a third of the time
// that encoding/json takes.
func decodeQuickly(data []byte) (Request, bool) {
	var wire struct {
		Request
		ID jsontext.Value `json:"id"`
	}
	if jsonv2.Unmarshal(data, &wire, jsonv2.RejectUnknownMembers(true)) != nil {
		return Request{}, false
	}
	ok := wire.ID == nil || newDecoder(wire.ID).Decode(&wire.Request.ID) == nil
	return wire.Request, ok
}

// decodeLeniently also takes names in any case, a repeated name and half of a
// surrogate pair. It words what is wrong with anything else.
func decodeLeniently(data []byte) (Request, error) {
	// encoding/json would replace the stray bytes without a word.
	if !utf8.Valid(data) {
		return Request{}, malformed("the request is not in UTF-8, which JSON requires")
	}
	var req Request
	decoder := newDecoder(data)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&req); err != nil {
		return Request{}, explain(err, data)
	}
	if end := decoder.InputOffset(); len(bytes.TrimSpace(data[end:])) > 0 {
		return Request{}, malformed(fmt.Sprintf("the request is not valid JSON: more follows its end at byte %d", end))
	}
	return req, nil
}

// newDecoder keeps numbers as written, so that a long numeric id comes back whole.
func newDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder
}

func malformed(detail string) *Problem {
	return NewProblem(http.StatusBadRequest, "malformed_json", "", detail)
}

// explain words a decoding error for the client.
func explain(err error, data []byte) *Problem {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return malformed(fmt.Sprintf("the request is not valid JSON: %v at byte %d", syntax, syntax.Offset))
	}
	switch {
	case errors.Is(err, io.EOF):
		return malformed(`the request is empty; send JSON such as {"articles": [{"text": "..."}]}`)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return malformed("the request is not valid JSON: it ends too soon")
	}
	// encoding/json gives no path for an unknown field and no index for an
	// element, so the fault is looked for again.
	var value any
	if newDecoder(data).Decode(&value) == nil {
		if problem := mismatch(value, reflect.TypeFor[Request](), ""); problem != nil {
			return problem
		}
	}
	return malformed("the request cannot be read: " + strings.TrimPrefix(err.Error(), "json: "))
}

// mismatch finds a place where a JSON value does not fit the type, or nil.
func mismatch(value any, want reflect.Type, path string) *Problem {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	if value == nil || want.Kind() == reflect.Interface {
		return nil
	}
	if name, ok := fits(value, want.Kind()); !ok {
		subject := path
		if path == "" {
			subject = "the request"
		}
		return NewProblem(http.StatusBadRequest, "wrong_type", path, subject+" must be "+name)
	}
	switch value := value.(type) {
	case map[string]any:
		return mismatchInObject(value, want, path)
	case []any:
		for i, element := range value {
			if problem := mismatch(element, want.Elem(), fmt.Sprintf("%s[%d]", path, i)); problem != nil {
				return problem
			}
		}
	}
	return nil
}

func mismatchInObject(object map[string]any, want reflect.Type, path string) *Problem {
	fields := map[string]reflect.Type{}
	for field := range want.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
			fields[name] = field.Type
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		at := strings.TrimPrefix(path+"."+key, ".")
		field, known := fields[strings.ToLower(key)]
		if !known {
			return NewProblem(http.StatusBadRequest, "unknown_field", at, fmt.Sprintf(
				"%s is an unknown field; the fields are %s", at, strings.Join(slices.Sorted(maps.Keys(fields)), ", ")))
		}
		if problem := mismatch(object[key], field, at); problem != nil {
			return problem
		}
	}
	return nil
}

// fits names what a Go kind takes from JSON, and tells whether value is one.
func fits(value any, kind reflect.Kind) (name string, ok bool) {
	number, _ := value.(json.Number)
	switch kind {
	case reflect.Struct:
		_, ok = value.(map[string]any)
		return "an object", ok
	case reflect.Slice:
		_, ok = value.([]any)
		return "an array", ok
	case reflect.Bool:
		_, ok = value.(bool)
		return "true or false", ok
	case reflect.Int:
		_, err := number.Int64()
		return "a whole number, with no quotes or decimal point", err == nil
	case reflect.Float64:
		_, err := number.Float64()
		return "a number", err == nil
	default:
		_, ok = value.(string)
		return "a string", ok
	}
}
