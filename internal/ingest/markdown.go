package ingest

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// readMarkdown goes by way of HTML, which resolves entities, escapes and
// embedded tags. The HTML is only parsed, never served.
func readMarkdown(ctx context.Context, text string) (Document, error) {
	// Goldmark does not end a line at a lone carriage return, shows a NUL, and
	// takes no mark that a no-break space follows.
	fields, text := cutFrontMatter(strings.NewReplacer("\x00", "", "#\u00A0", "# ", "\n-\u00A0", "\n- ", "\n*\u00A0", "\n* ").Replace(withLineFeeds(text)))
	markup, err := markdownToHTML(ctx, text)
	if err != nil {
		return Document{}, err
	}
	doc, err := readFragment(markup)
	if err != nil {
		return Document{}, err
	}
	doc.Title, doc.Published = fields["title"], published(cmp.Or(fields["date"], fields["published"]))
	doc.readOpening()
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
	ctx, cancel := context.WithTimeoutCause(ctx, parseTimeout, errSlowMarkdown)
	defer cancel()
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(brake{ctx}, 0), util.Prioritized(doubleTilde{extension.NewStrikethroughParser()}, 500))),
		goldmark.WithRendererOptions(html.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500))),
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

// doubleTilde strikes out only between "~~". Goldmark takes one tilde too, and
// would make "530" of "5~10 or 20~30".
type doubleTilde struct{ parser.InlineParser }

func (d doubleTilde) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return d.InlineParser.Parse(parent, block, context)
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
