package feed

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

const (
	maxElements = 200_000
	maxDepth    = 32
)

var errCutShort = errors.New("it ends in the middle, so it may have been cut short")

// element is an XML element of a feed or an outline. One that is not a container
// is a field: whatever it holds is its value, since publishers put HTML there
// without escaping it.
type element struct {
	// name is in lower case, with the usual prefix of its namespace: "dc:date".
	name     string
	attrs    []xml.Attr
	children []*element
	// text is a field's characters. If it holds tags, markup is all of it as HTML.
	text, markup string
}

func isContainer(name string) bool {
	switch strings.TrimPrefix(name, "atom:") {
	case "channel", "item", "entry", "media:group", "body", "outline":
		return true
	}
	return false
}

// usualPrefix names the namespaces that are read, whatever a feed calls them.
func usualPrefix(namespace string) (prefix string, known bool) {
	_, namespace, _ = strings.Cut(strings.TrimRight(namespace, "/#"), "://")
	switch namespace {
	case "www.w3.org/2005/Atom", "purl.org/atom/ns":
		return "atom", true
	case "purl.org/dc/elements/1.1", "purl.org/dc/terms":
		return "dc", true
	case "purl.org/rss/1.0/modules/content":
		return "content", true
	case "search.yahoo.com/mrss":
		return "media", true
	case "purl.org/rss/1.0", "my.netscape.com/rdf/simple/0.9":
		return "", true
	}
	return "", false
}

// What package xml refuses and a reader can do without: the declaration, whose
// encoding is dealt with, and control characters.
var (
	declaration      = lazy.Regexp(`<\?xml\s[^>]*>`)
	controlReference = lazy.Regexp(`&#(?:0*(?:[0-8]|1[124-9]|2[0-9]|3[01])|x0*(?i:[0-8bcef]|1[0-9a-f]));`)
)

// parseTree returns the root element. It forgives what feeds get wrong: HTML's
// entities, a bare ampersand, tags left open in a field, and text around the root.
func parseTree(work *budget.Budget, text string) (*element, error) {
	text = strings.Map(func(r rune) rune {
		if r == '\v' || r == '\f' {
			return '\n'
		}
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return -1
		}
		return r
	}, text)
	text = controlReference().ReplaceAllStringFunc(declaration().ReplaceAllLiteralString(text, ""), func(reference string) string {
		// A word processor's breaks of line and page still part two words.
		if strings.ContainsAny(html.UnescapeString(reference), "\v\f") {
			return "\n"
		}
		return ""
	})
	p := xmlParser{decoder: xml.NewDecoder(work.Reader(strings.NewReader(text)))}
	p.decoder.Strict, p.decoder.Entity = false, xml.HTMLEntity
	for {
		token, err := p.next()
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			return p.element(start, nil, map[string]string{})
		}
	}
}

type xmlParser struct {
	decoder *xml.Decoder
	// unread is an end tag that closed a field on behalf of the element around it.
	unread   xml.Token
	elements int
}

func (p *xmlParser) next() (xml.Token, error) {
	if token := p.unread; token != nil {
		p.unread = nil
		return token, nil
	}
	token, err := p.decoder.RawToken()
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) || malformed && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return nil, errCutShort
	case malformed:
		return nil, fmt.Errorf("its XML is broken at line %d: %.80s", syntax.Line, syntax.Msg)
	}
	return token, err
}

// element reads up to the end of start. Open holds the elements around it, and
// prefixes the usual prefix for each that they declared.
func (p *xmlParser) element(start xml.StartElement, open []xml.Name, prefixes map[string]string) (*element, error) {
	if p.elements++; p.elements > maxElements || len(open) > maxDepth {
		return nil, fmt.Errorf("it is past the limit of %d elements, nested %d deep", maxElements, maxDepth)
	}
	prefixes = declare(prefixes, start.Attr)
	e := &element{name: strings.ToLower(start.Name.Local), attrs: start.Attr}
	prefix, declared := prefixes[start.Name.Space]
	if !declared {
		prefix = start.Name.Space
	}
	if prefix != "" {
		e.name = prefix + ":" + e.name
	}
	container := len(open) == 0 || isContainer(e.name)
	open = append(open, start.Name)
	if !container {
		return e, p.field(e, open)
	}
	for {
		token, err := p.next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			child, err := p.element(token, open, prefixes)
			if err != nil {
				return nil, err
			}
			e.children = append(e.children, child)
		case xml.EndElement:
			if p.closes(token, open) {
				return e, nil
			}
		}
	}
}

// declare returns prefixes with the known namespaces that attrs bind.
func declare(prefixes map[string]string, attrs []xml.Attr) map[string]string {
	const most = 64 // bounds the copying
	for _, attr := range attrs {
		prefix := attr.Name.Local
		if attr.Name == (xml.Name{Local: "xmlns"}) {
			prefix = ""
		} else if attr.Name.Space != "xmlns" {
			continue
		}
		if usual, known := usualPrefix(attr.Value); known && len(prefixes) < most {
			prefixes = maps.Clone(prefixes)
			prefixes[prefix] = usual
		}
	}
	return prefixes
}

// closes reports whether end closes the innermost open element, as it does when
// it belongs to one further out.
func (p *xmlParser) closes(end xml.EndElement, open []xml.Name) bool {
	if end.Name == open[len(open)-1] {
		return true
	}
	if slices.Contains(open, end.Name) {
		p.unread = end
	}
	return p.unread != nil
}

func (p *xmlParser) field(e *element, open []xml.Name) error {
	var text, markup strings.Builder
	inner := map[xml.Name]int{} // how many of each are open
	for {
		token, err := p.next()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
			markup.WriteString(html.EscapeString(string(token)))
		case xml.StartElement:
			inner[token.Name]++
			markup.WriteString("<" + token.Name.Local)
			for _, attr := range token.Attr {
				markup.WriteString(" " + attr.Name.Local + `="` + html.EscapeString(attr.Value) + `"`)
			}
			markup.WriteString(">")
		case xml.EndElement:
			if inner[token.Name] > 0 {
				inner[token.Name]--
				if token.Name.Local != "br" { // HTML takes </br> for one more
					markup.WriteString("</" + token.Name.Local + ">")
				}
			} else if p.closes(token, open) {
				if e.text = strings.Trim(text.String(), " \t\r\n"); len(inner) > 0 {
					e.markup = markup.String()
				}
				return nil
			}
		}
	}
}

// attr returns an attribute by its name in any case, without its prefix.
func (e *element) attr(name string) string {
	for _, attr := range e.attrs {
		if strings.EqualFold(attr.Name.Local, name) && attr.Name.Space != "xmlns" {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

// all lists the children that have one of the names.
func (e *element) all(names ...string) []*element {
	var found []*element
	for _, child := range e.children {
		if slices.Contains(names, child.name) {
			found = append(found, child)
		}
	}
	return found
}

// first returns a child that holds something, trying the names in order, or an
// empty element.
func (e *element) first(names ...string) *element {
	for _, name := range names {
		for _, child := range e.all(name) {
			if cmp.Or(child.text, child.markup) != "" || len(child.children) > 0 {
				return child
			}
		}
	}
	return &element{}
}

// prologue matches up to the name of the first element.
var prologue = lazy.Regexp(`^(?s:[^<]|<\?.*?>|<!--.*?-->|<![A-Z][^>]*>)*<(?:\w+:)?(\w+)`)

// hasRoot reports whether the first element has one of the names. It tells a
// broken feed from a page, which is seldom XML at all.
func hasRoot(text string, names ...string) bool {
	root := prologue().FindStringSubmatch(text[:min(len(text), 64<<10)])
	return root != nil && slices.Contains(names, strings.ToLower(root[1]))
}
