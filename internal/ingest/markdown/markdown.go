// Package markdown reads CommonMark with tables, footnotes and front matter.
package markdown

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	rendering "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/html"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// displayFormula matches TeX between "$$" on lines of its own, which CommonMark takes for prose.
var displayFormula = lazy.Regexp(`(?m)^ *\$\$(?:\n?[^$\n])+\n? *\$\$ *$`)

// Read goes by way of HTML, which resolves entities, escapes and
// embedded tags. The HTML is only parsed, never served.
func Read(work *budget.Budget, text string) (plain.Document, error) {
	// Goldmark does not end a line at a lone carriage return, shows a NUL, and
	// takes no mark that a no-break space follows.
	fields, text := cutFrontMatter(strings.NewReplacer("\x00", "", "#\u00A0", "# ", "\n-\u00A0", "\n- ", "\n*\u00A0", "\n* ").Replace(plain.WithLineFeeds(text)))
	markup, err := toHTML(work, displayFormula().ReplaceAllString(text, ""))
	if err != nil {
		return plain.Document{}, err
	}
	doc, err := html.Fragment(work, markup)
	if err != nil {
		return plain.Document{}, err
	}
	doc.Title, doc.Published = fields["title"], plain.Published(cmp.Or(fields["date"], fields["published"]))
	doc.ReadOpening()
	// Web clippers put the page's address under "source".
	if doc.URL = plain.WebAddress(cmp.Or(fields["url"], fields["source"])); doc.URL != fields["source"] {
		doc.Source = fields["source"]
	}
	return doc, nil
}

func toHTML(work *budget.Budget, markdown string) (string, error) {
	if err := checkShape(markdown); err != nil {
		return "", err
	}
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote),
		goldmark.WithParserOptions(parser.WithHeadingAttribute()), // as in "# Costs {#costs}"
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(brake{work}, 0), util.Prioritized(doubleTilde{extension.NewStrikethroughParser()}, 500))),
		goldmark.WithRendererOptions(rendering.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500))),
	)
	source := []byte(markdown)
	markup := paidText{work: work}
	var err error
	stopped := budget.Run(func() {
		err = converter.Renderer().Render(&markup, source, converter.Parser().Parse(brakingReader{text.NewReader(source), work}))
	})
	return markup.text.String(), cmp.Or(stopped, err)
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
		fields[strings.ToLower(strings.TrimRight(key, " "))] = unquote(plain.Tidy(value))
	}
	return fields, rest
}

func unquote(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsAny(value[:1], `"'`) {
		return value[1:last]
	}
	return value
}
