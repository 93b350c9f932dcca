package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
)

const (
	// maxTags is some sixty times what a heavy news page has.
	maxTags = 200_000
	// maxNodes bounds a tree, counting two attributes as a node, which is about
	// their size. It is room for maxTags elements with text and a class each.
	maxNodes = 3 * maxTags
	// maxNesting is the limit of package html. It is used for DOCX and mail too.
	maxNesting = 512
	// maxNestedBytes is room for 10 MiB of text 20 elements deep.
	maxNestedBytes = 256 << 20
	// parseTimeout is some five times what 10 MiB of ordinary markup needs.
	parseTimeout = 5 * time.Second
)

var (
	errNesting  = fmt.Errorf("its elements nest deeper than the limit of %d", maxNesting)
	errNodes    = fmt.Errorf("its tags, with those that are left open, make more elements than the limit of %d", maxNodes)
	errSlowHTML = fmt.Errorf("its HTML takes longer to read than the limit of %v", parseTimeout)
)

// parseHTML is the one way from markup to a tree.
func parseHTML(markup string) (*html.Node, error) {
	tags := strings.Count(markup, "<")
	if tags > maxTags {
		return nil, fmt.Errorf("it has more tags than the limit of %d", maxTags)
	}
	if copiesPastLimit(markup, tags) {
		return nil, errNodes
	}
	page, err := html.Parse(&timedReader{strings.NewReader(markup), time.Now().Add(parseTimeout)})
	if errors.Is(err, errSlowHTML) {
		return nil, err
	} else if err != nil {
		return nil, errNesting // The parser has no other way to fail.
	}
	switch nodes, nestedBytes := measure(page, 0); {
	case nodes > maxNodes:
		return nil, errNodes
	case nestedBytes > maxNestedBytes:
		return nil, fmt.Errorf("it nests too deeply for its size: its text times its depth is past the limit of %s", bytesize.String(maxNestedBytes))
	}
	return page, nil
}

// timedReader stops a parser that takes no context.
type timedReader struct {
	source   io.Reader
	deadline time.Time
}

func (r *timedReader) Read(buffer []byte) (int, error) {
	if time.Now().After(r.deadline) {
		return 0, errSlowHTML
	}
	return r.source.Read(buffer[:min(len(buffer), 4<<10)])
}

func nodeSize(attributes []html.Attribute) int { return 1 + len(attributes)/2 }

// measure counts nodes, and each byte of text once for each element around it,
// which is how often Readability may read it.
func measure(node *html.Node, depth int64) (nodes int, nestedBytes int64) {
	const nodeCost = 32 // in bytes of text that take as long
	nodes, nestedBytes = nodeSize(node.Attr), depth*nodeCost
	if node.Type == html.TextNode && node.Parent.DataAtom != atom.Script && node.Parent.DataAtom != atom.Style {
		nestedBytes += depth * int64(len(node.Data))
	}
	for child := range node.ChildNodes() {
		n, size := measure(child, depth+1)
		nodes, nestedBytes = nodes+n, nestedBytes+size
	}
	return nodes, nestedBytes
}

// copiesPastLimit bounds a tree before it is built. The parser copies a
// formatting element into each later block until it is closed (HTML 13.2.4.3),
// so a small page can make a vast tree.
//
// Each such tag is followed from its own "<", even in a script or comment: only
// the parser knows where those end.
func copiesPastLimit(markup string, tagsLeft int) bool {
	const mostAlike = 3 // the standard's "Noah's Ark clause"
	leftOpen := map[string]int{}
	copies := 0
	for at := 0; tagsLeft > 0 && copies <= maxNodes; at++ {
		at, tagsLeft = at+strings.IndexByte(markup[at:], '<'), tagsLeft-1
		if !opensFormatting(markup[at:]) {
			continue
		}
		source := strings.NewReader(markup[at:])
		tokens := html.NewTokenizer(source)
		tokens.Next()
		tag := tokens.Token()
		if key := tag.String(); leftOpen[key] < mostAlike {
			blocks, closed := reach(tokens, tag.DataAtom)
			if !closed {
				blocks, leftOpen[key] = tagsLeft, leftOpen[key]+1
			}
			copies += blocks * nodeSize(tag.Attr)
		}
		// This search must end too, so the long stretches that it reads count.
		copies += max(0, int(source.Size())-source.Len()-8<<10) >> 7
	}
	return copies > maxNodes
}

func opensFormatting(markup string) bool {
	start := markup[1:min(len(markup), len("<strike>"))]
	switch strings.ToLower(start[:max(0, strings.IndexAny(start, " \t\n\f\r/>"))]) {
	case "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u":
		return true
	}
	return false
}

// reach counts the tags that an element is open for, and tells whether it is
// then sure to be closed.
func reach(tokens *html.Tokenizer, element atom.Atom) (tags int, closed bool) {
	const deepest = 8 // the rounds of the standard's "adoption agency"
	var open []atom.Atom
	for rawText := false; ; {
		kind := tokens.Next()
		// Inside SVG the parser would see tags in raw text, and CDATA in a comment.
		if raw := tokens.Raw(); (rawText && kind == html.TextToken || kind == html.CommentToken) &&
			(bytes.LastIndexByte(raw, '<') > 0 || bytes.HasPrefix(raw, []byte("<!["))) {
			return tags, false
		}
		name, _ := tokens.TagName()
		tag := atom.Lookup(name)
		switch rawText = kind != html.EndTagToken && holdsRawText(tag); {
		case kind == html.ErrorToken:
			return tags, false
		case kind == html.TextToken:
			continue
		case kind == html.EndTagToken && len(open) > 0 && open[len(open)-1] == tag:
			open = open[:len(open)-1]
		case tag == element && (kind == html.EndTagToken || tag == atom.A):
			return tags, len(open) < deepest && !slices.ContainsFunc(open, func(a atom.Atom) bool { return a == element || boundsScope(a) })
		case kind != html.EndTagToken && tag != 0 && tag != atom.Br && tag != atom.Img && tag != atom.Source:
			open = append(open, tag)
		}
		tags++
	}
}

func holdsRawText(element atom.Atom) bool {
	switch element {
	case atom.Iframe, atom.Noembed, atom.Noframes, atom.Noscript, atom.Plaintext, atom.Script, atom.Style, atom.Textarea, atom.Title, atom.Xmp:
		return true
	default:
		return false
	}
}

// boundsScope tells the elements inside which an outer one's end tag is ignored.
func boundsScope(element atom.Atom) bool {
	switch element {
	case atom.Applet, atom.Caption, atom.Marquee, atom.Math, atom.Object, atom.Select, atom.Svg, atom.Table, atom.Td, atom.Template, atom.Th:
		return true
	default:
		return false
	}
}
