package html

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// styleSheet holds the rules of a page's <style> elements that hold on every
// screen and bear on what its text says.
type styleSheet struct {
	work *budget.Budget
	// rules are filed under a class, id or tag that their element must have, or "".
	rules map[string][]rule
	count int
}

// rule is one selector with its declarations.
type rule struct {
	// steps lead from the element to the outermost that the selector names.
	steps       []step
	style       style
	specificity cascadia.Specificity
	order       int
}

// step is a compound selector, and the combinator that leads to the next step.
// Cascadia is not given the combinators, since its search among ancestors takes
// time that is exponential in their number and cannot be stopped.
type step struct {
	cascadia.Sel
	size       int
	combinator string
}

const simpleSelector = `(?:[.#]?[\w-]+|\*|\[[^\]]*\])`

var (
	// compound leaves out the pseudo-classes that search the tree or depend on the user.
	compound  = lazy.Regexp(`^((?:` + simpleSelector + `|:(?:first|last|only)-child|:root|:not\(` + simpleSelector + `+\))+)\s*([>+~]?)\s*`)
	filingKey = lazy.Regexp(`^(?:[\w-]*([.#][\w-]+)|([\w-]+))`)
	// bearsOnText matches the properties that type style reads.
	bearsOnText = lazy.Regexp(`display|visibility|text-decoration|vertical-align|font-family|position|text-indent|height|opacity|clip|overflow`)
)

func styleSheetOf(work *budget.Budget, page *html.Node) *styleSheet {
	sheet := &styleSheet{work: work, rules: map[string][]rule{}}
	for node := range page.Descendants() {
		if media := attribute(node, "media"); node.DataAtom == atom.Style && node.FirstChild != nil &&
			!strings.Contains(media, "print") && !strings.Contains(media, "(") {
			sheet.add(withoutComments(node.FirstChild.Data))
		}
	}
	return sheet
}

func withoutComments(css string) string {
	var rules strings.Builder
	for css = strings.TrimPrefix(strings.TrimSpace(css), "<!--"); css != ""; {
		before, comment, _ := strings.Cut(css, "/*")
		rules.WriteString(before)
		_, css, _ = strings.Cut(comment, "*/")
	}
	return rules.String()
}

func (sheet *styleSheet) add(css string) {
	const longestRule = 1 << 10 // bytes
	depth := 0
	for text := range strings.SplitSeq(css, "}") {
		selectors, declarations, ok := strings.Cut(text, "{")
		if ok && depth == 0 && len(text) <= longestRule && bearsOnText().MatchString(strings.ToLower(declarations)) {
			sheet.work.Charge(32 * int64(len(text)))
			declared := parseStyle(declarations)
			// An @import or @charset may stand before it.
			for selector := range strings.SplitSeq(selectors[strings.LastIndexByte(selectors, ';')+1:], ",") {
				sheet.file(strings.TrimSpace(selector), declared)
			}
		}
		depth = max(0, depth+strings.Count(text, "{")-1)
	}
}

// file adds a rule, unless its selector is of a kind that is not read.
func (sheet *styleSheet) file(selector string, declared style) {
	r, key, combinator := rule{style: declared, order: sheet.count}, "", ""
	for {
		next := compound().FindStringSubmatch(selector)
		if next == nil {
			return
		}
		matcher, err := cascadia.Parse(next[1])
		if err != nil {
			return
		}
		r.steps = slices.Insert(r.steps, 0, step{matcher, len(next[1]), combinator})
		r.specificity, combinator = r.specificity.Add(matcher.Specificity()), next[2]
		if selector = selector[len(next[0]):]; selector == "" {
			if names := filingKey().FindStringSubmatch(next[1]); names != nil {
				key = names[1] + strings.ToLower(names[2])
			}
			sheet.rules[key], sheet.count = append(sheet.rules[key], r), sheet.count+1
			return
		}
	}
}

// of returns what the sheet says of an element. The more specific rule wins, and then the later.
func (sheet *styleSheet) of(node *html.Node) style {
	if sheet.count == 0 {
		return style{}
	}
	keys := []string{"", node.Data, "#" + attribute(node, "id")}
	for class := range strings.FieldsSeq(attribute(node, "class")) {
		keys = append(keys, "."+class)
	}
	var matched []rule
	for _, key := range keys {
		for _, r := range sheet.rules[key] {
			if sheet.matches(node, r.steps) {
				sheet.work.Charge(16 * int64(len(r.style)))
				matched = append(matched, r)
			}
		}
	}
	slices.SortFunc(matched, func(a, b rule) int {
		return cmp.Or(slices.Compare(a.specificity[:], b.specificity[:]), a.order-b.order)
	})
	all := style{}
	for _, r := range matched {
		maps.Copy(all, r.style)
	}
	return all
}

func (sheet *styleSheet) matches(node *html.Node, steps []step) bool {
	size := 0
	for _, attr := range node.Attr {
		size += len(attr.Val)
	}
	sheet.work.Charge(4 + int64(steps[0].size*(1+size/128)))
	if !steps[0].Match(node) {
		return false
	}
	if len(steps) == 1 {
		return true
	}
	combinator := steps[0].combinator
	for {
		if combinator == "+" || combinator == "~" {
			node = node.PrevSibling
		} else {
			node = node.Parent
		}
		switch {
		case node == nil:
			return false
		case sheet.matches(node, steps[1:]):
			return true
		case node.Type == html.ElementNode && (combinator == "+" || combinator == ">"):
			return false
		}
	}
}
