package html

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
)

const (
	// maxTags is some sixty times what a heavy news page has.
	maxTags = 200_000
	// maxNodes bounds a tree's memory, counting two attributes as a node, which is
	// about their size. It is room for maxTags elements with text and a class each.
	maxNodes = 3 * maxTags
	// mostAttributes of an element are kept, so that looking one up takes a fixed time.
	mostAttributes = 64
)

// What the passes over a tree cost, in the steps of package budget. Text and
// nodes are read again for each element around them.
const (
	stepsPerNode          = 256
	stepsPerLevel         = 32
	stepsPerAttributeByte = 8
)

var errNodes = fmt.Errorf("its tags, with those that are left open, make more elements than the limit of %d", maxNodes)

// parse is the one way from markup to a tree. It pays for all later passes.
func parse(work *budget.Budget, markup string) (*html.Node, error) {
	tags := strings.Count(markup, "<")
	if tags > maxTags {
		return nil, fmt.Errorf("it has more tags than the limit of %d", maxTags)
	}
	copies, err := copiesIn(work, markup, tags)
	if err != nil {
		return nil, err
	}
	if err := work.Spend(int64(copies) * stepsPerLevel); err != nil {
		return nil, err
	}
	page, err := html.Parse(work.Reader(strings.NewReader(markup)))
	if err != nil {
		// The parser has no other way to fail. It has searched its open elements at each tag.
		err = cmp.Or(work.Err(), budget.ErrNesting)
		_ = work.Spend(int64(tags) * budget.MaxNesting)
		return nil, err
	}
	nodes, steps := measure(page, 0)
	if err := work.Spend(steps); err != nil {
		return nil, err
	}
	if nodes > maxNodes {
		return nil, errNodes
	}
	return page, nil
}

// brake is a log that writes nothing. Readability takes no context, but logs as
// it goes, and so can be stopped.
type brake struct {
	slog.Handler
	work *budget.Budget
}

func (b brake) WithAttrs([]slog.Attr) slog.Handler { return b }

func (b brake) Enabled(context.Context, slog.Level) bool {
	b.work.Charge(0)
	return false
}

func nodeSize(attributes []html.Attribute) int { return 1 + len(attributes)/2 }

// measure counts a tree's nodes, and the steps that reading it takes. It drops
// the attributes past mostAttributes.
func measure(node *html.Node, depth int64) (nodes int, steps int64) {
	nodes, steps = nodeSize(node.Attr), stepsPerNode+depth*stepsPerLevel
	node.Attr = node.Attr[:min(len(node.Attr), mostAttributes)]
	for _, attr := range node.Attr {
		steps += stepsPerAttributeByte * int64(len(attr.Key)+len(attr.Val))
	}
	if node.Type == html.TextNode && node.Parent.DataAtom != atom.Script && node.Parent.DataAtom != atom.Style {
		steps += depth * int64(len(node.Data))
	}
	for child := range node.ChildNodes() {
		n, below := measure(child, depth+1)
		nodes, steps = nodes+n, steps+below
	}
	return nodes, steps
}

// copiesIn bounds a tree before it is built. The parser copies a
// formatting element into each later block until it is closed (HTML 13.2.4.3),
// so a small page can make a vast tree.
//
// Each such tag is followed from its own "<", even in a script or comment: only
// the parser knows where those end.
func copiesIn(work *budget.Budget, markup string, tagsLeft int) (copies int, err error) {
	const mostAlike = 3 // the standard's "Noah's Ark clause"
	leftOpen := map[string]int{}
	for at := 0; tagsLeft > 0 && err == nil; at++ {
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
		if copies > maxNodes {
			return 0, errNodes
		}
		// This search must end too, so the stretches that it reads count.
		err = work.Spend(source.Size() - int64(source.Len()+len(tokens.Buffered())))
	}
	return copies, err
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
