package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/components"
)

// operation is the part of an OpenAPI operation that the page shows.
type operation struct {
	OperationID, Summary, Description string
	Parameters                        []struct{ Name, In, Description string }
	RequestBody                       payload
	Responses                         map[string]payload
}

// payload is a request's or a response's body, or a reference to one.
type payload struct {
	Ref     string `json:"$ref"`
	Content map[string]struct{ Example json.RawMessage }
}

// getAPIPage draws the routes of openapi.json, in its order.
func getAPIPage(c echo.Context) error {
	var document struct {
		Paths      map[string]struct{ Post, Put, Patch, Get, Delete *operation }
		Components struct{ RequestBodies map[string]payload }
	}
	if err := json.Unmarshal(openAPI, &document); err != nil {
		return err
	}
	var routes []components.Route
	for address, item := range document.Paths {
		for method, o := range map[string]*operation{"POST": item.Post, "PUT": item.Put, "PATCH": item.Patch, "GET": item.Get, "DELETE": item.Delete} {
			if o == nil {
				continue
			}
			if o.RequestBody.Ref != "" {
				o.RequestBody = document.Components.RequestBodies[path.Base(o.RequestBody.Ref)]
			}
			routes = append(routes, o.route(method, origin(c), address))
		}
	}
	place := func(r components.Route) int { return bytes.Index(openAPI, []byte(`"operationId": "`+r.ID+`"`)) }
	slices.SortFunc(routes, func(a, b components.Route) int { return cmp.Compare(place(a), place(b)) })
	return render(c, http.StatusOK, components.APIPage(routes))
}

func (o *operation) route(method, origin, address string) components.Route {
	route := components.Route{ID: o.OperationID, Summary: o.Summary, Description: o.Description, Line: method + " " + address}
	route.Command = "curl " + origin + strings.ReplaceAll(address, "{key}", "KEY")
	if mediaType, example := o.RequestBody.example(); example != "" {
		route.Command += " \\\n  -H 'Content-Type: " + mediaType + "' \\\n  -d '" + strings.ReplaceAll(example, "'", `'\''`) + "'"
	} else if method != http.MethodGet {
		route.Command += " -X " + method
	}
	for _, parameter := range o.Parameters {
		if parameter.In == "header" {
			route.Command += " -H '" + parameter.Name + ": …'"
		}
		route.Parameters = append(route.Parameters, [2]string{parameter.Name, parameter.Description})
	}
	_, route.Reply = o.Responses[slices.Min(slices.Collect(maps.Keys(o.Responses)))].example()
	return route
}

// example gives a body as it is sent. One that is not JSON is a string in the document.
func (p payload) example() (mediaType, text string) {
	for _, mediaType := range slices.Sorted(maps.Keys(p.Content)) {
		var indented bytes.Buffer
		if example := p.Content[mediaType].Example; json.Unmarshal(example, &text) == nil {
			return mediaType, text
		} else if json.Indent(&indented, example, "", "  ") == nil {
			return mediaType, indented.String()
		}
	}
	return "", ""
}
