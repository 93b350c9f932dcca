// Package assistant offers the API to AI assistants as tools of the Model Context Protocol.
package assistant

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/briefing"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// Tools answers an assistant's calls.
type Tools struct {
	Service *api.Service
	Briefer *briefing.Briefer
	// Roots are the absolute paths of the folders whose files may be read.
	Roots   []string
	Timeout time.Duration
	Version string
}

// Serve speaks the protocol until the input or the context ends.
func (t *Tools) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "verbatim", Version: t.Version}, nil)
	request, period, err := schemas(t.Roots)
	if err != nil {
		return err
	}
	for _, tool := range []struct {
		name, use string
		schema    any
		answer    answer
	}{
		{"summarize", useSummarize, request, t.summarize},
		{"timeline", useTimeline, request, t.timeline},
		{"stories", useStories, request, t.stories},
		{"briefing", useBriefing, period, t.briefing},
	} {
		server.AddTool(&mcp.Tool{
			Name: tool.name, Description: tool.use + " " + howToCite, InputSchema: tool.schema,
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
		}, t.handler(tool.answer))
	}
	// A longer line ends the connection, so this leaves room to refuse a call in words.
	longest := int(2 * t.Service.Limits().BodyBytes())
	return server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}, MaxLineLength: longest})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// answer writes the text of a call's result, and returns its structured content.
type answer func(ctx context.Context, arguments json.RawMessage, text io.Writer) (reply any, err error)

// handler gives every failure as a tool error, which the model can read and mend.
func (t *Tools) handler(answer answer) mcp.ToolHandler {
	return func(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx, cancel := context.WithTimeout(ctx, t.Timeout)
		defer cancel()
		arguments := call.Params.Arguments
		if len(arguments) == 0 {
			arguments = json.RawMessage("{}")
		}
		var text strings.Builder
		result := &mcp.CallToolResult{}
		switch reply, err := answer(ctx, arguments, &text); {
		case err == nil:
			result.Content, result.StructuredContent = []mcp.Content{&mcp.TextContent{Text: text.String()}}, reply
		case ctx.Err() != nil:
			result.SetError(api.AsProblem(ctx.Err()))
		default:
			result.SetError(err)
		}
		return result, nil
	}
}

func (t *Tools) summarize(ctx context.Context, arguments json.RawMessage, text io.Writer) (any, error) {
	req, err := t.request(arguments)
	if err != nil {
		return nil, err
	}
	reply, err := t.Service.Summarize(ctx, req)
	if err != nil {
		return nil, err
	}
	err = export.Write(text, reply, withWarnings(reply.Warnings))
	reply.Articles, reply.Terms, reply.Edges = withoutTexts(reply.Articles), nil, nil
	return reply, err
}

func (t *Tools) timeline(ctx context.Context, arguments json.RawMessage, text io.Writer) (any, error) {
	req, err := t.request(arguments)
	if err != nil {
		return nil, err
	}
	reply, err := t.Service.Timeline(ctx, req)
	if err != nil {
		return nil, err
	}
	err = export.WriteTimeline(text, reply, withWarnings(reply.Warnings))
	reply.Articles = withoutTexts(reply.Articles)
	return reply, err
}

func (t *Tools) stories(ctx context.Context, arguments json.RawMessage, text io.Writer) (any, error) {
	req, err := t.request(arguments)
	if err != nil {
		return nil, err
	}
	reply, err := t.Service.Stories(ctx, req)
	if err != nil {
		return nil, err
	}
	options := withWarnings(reply.Warnings)
	for n, story := range reply.Stories {
		for _, warning := range story.Warnings {
			options.Remarks = append(options.Remarks, fmt.Sprintf("Warning, story %d: %s", n+1, warning.Message))
		}
	}
	err = export.WriteStories(text, reply, options)
	reply.Articles = withoutTexts(reply.Articles)
	return reply, err
}

// period holds the arguments of the briefing tool.
type period struct {
	Since string `json:"since,omitempty" jsonschema:"Start of the period, such as 12h, 7d or 2024-03-04. The default is 24h."`
	Top   int    `json:"top,omitempty"   jsonschema:"Most stories to tell. The default is 10."`
	Query string `json:"query,omitempty" jsonschema:"Keep only the stories about all these words."`
}

func (t *Tools) briefing(ctx context.Context, arguments json.RawMessage, text io.Writer) (any, error) {
	asked := period{Top: briefing.DefaultTop}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&asked) != nil {
		return nil, errors.New("the only arguments are since and query, which are strings, and top, which is a whole number")
	}
	options, err := t.Briefer.Parse(asked.Since, fmt.Sprint(asked.Top), asked.Query)
	if err != nil {
		return nil, err
	}
	made, err := t.Briefer.Brief(ctx, options)
	if err != nil {
		return nil, err
	}
	reply := *made.Reply // the briefer keeps its own for the next call
	reply.Articles = withoutTexts(reply.Articles)
	return reply, made.Write(text, export.Text)
}

func withWarnings(warnings []api.Warning) export.Options {
	options := export.Options{Format: export.Text, Differences: export.SummaryDifferences}
	for _, warning := range warnings {
		options.Remarks = append(options.Remarks, "Warning: "+warning.Message)
	}
	return options
}

// withoutTexts leaves out the whole articles, which would fill the context that a summary saves.
func withoutTexts(sources []api.Source) []api.Source {
	short := make([]api.Source, len(sources))
	for i, source := range sources {
		source.Text, source.Sentences = "", nil
		short[i] = source
	}
	return short
}
