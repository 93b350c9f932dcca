package feed

import (
	"context"
	"net/url"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

// These are for callers with no context.

func parse(data []byte, contentType string, address *url.URL) (document, error) {
	return parseFeed(context.Background(), data, contentType, address)
}

func parseXML(text string) (*element, error) {
	return parseTree(budget.New(context.Background(), len(text)), text)
}

func (c content) line() string { return c.oneLine(budget.New(context.Background(), len(c.value))) }
