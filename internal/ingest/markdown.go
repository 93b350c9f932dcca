package ingest

import (
	"cmp"
	"context"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// readMarkdown goes by way of HTML, which resolves entities, escapes and
// embedded tags. The HTML is only parsed, never served.
func readMarkdown(ctx context.Context, text string) (Document, error) {
	// Goldmark does not end a line at a lone carriage return, and shows a NUL.
	fields, text := cutFrontMatter(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(text))
	markup, err := markdownToHTML(ctx, text)
	if err != nil {
		return Document{}, err
	}
	page, err := parseHTML(markup)
	if err != nil {
		return Document{}, err
	}
	doc := flatten(page)
	doc.Title = cmp.Or(fields["title"], doc.headline())
	doc.Published = isoDay(cmp.Or(fields["date"], fields["published"]))
	// Web clippers put the page's address under "source".
	if doc.URL = webAddress(cmp.Or(fields["url"], fields["source"])); doc.URL != fields["source"] {
		doc.Source = fields["source"]
	}
	return doc, nil
}

func markdownToHTML(ctx context.Context, markdown string) (string, error) {
	if err := checkMarkdownShape(markdown); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, markdownTimeout, errSlowMarkdown)
	defer cancel()
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(brake{ctx}, 0))),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	source := []byte(markdown)
	tree, err := brake{ctx}.parse(converter.Parser(), source)
	if err != nil {
		return "", err
	}
	var markup strings.Builder
	err = converter.Renderer().Render(&markup, source, tree)
	return markup.String(), err
}

// cutFrontMatter takes off a leading YAML or TOML block, and returns those of
// its fields that stand on one line.
func cutFrontMatter(text string) (fields map[string]string, rest string) {
	fence, rest, _ := strings.Cut(text, "\n")
	fence = strings.TrimSpace(fence)
	separator, fenced := map[string]string{"---": ":", "+++": "="}[fence]
	if !fenced {
		return nil, text
	}
	block, rest, closed := strings.Cut(rest, "\n"+fence)
	// Prose between two rules does not open with a one-word key.
	firstKey, _, keyed := strings.Cut(block, separator)
	if !closed || !keyed || len(strings.Fields(firstKey)) != 1 {
		return nil, text
	}
	fields = map[string]string{}
	for line := range strings.Lines(block) {
		key, value, _ := strings.Cut(line, separator)
		fields[strings.ToLower(strings.TrimRight(key, " "))] = unquote(tidy(value))
	}
	return fields, rest
}

func unquote(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsAny(value[:1], `"'`) {
		return value[1:last]
	}
	return value
}
