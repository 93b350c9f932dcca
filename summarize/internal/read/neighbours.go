package read

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// spreadPitch extends a promo or a cookie notice over the sentences beside it
// that belong to it, or over the rest of a block that is as small as a box.
func (r *reader) spreadPitch(spans []Span, box bool) {
	const furthest = 3
	for i := range spans {
		label := spans[i].Label
		if label != clutter.Promo && label != clutter.CookieNotice || spans[i].marks&accompanies != 0 {
			continue
		}
		for _, step := range [...]int{-1, 1} {
			for k := i + step; 0 <= k && k < len(spans) && (k-i)*step <= furthest; k += step {
				s := &spans[k]
				if s.Label != Story || s.Flags&Quoted != 0 || (!box || i > 0) && !r.judge.Accompanies(r.textOf(*s), label) {
					break
				}
				s.Label = label
				s.marks |= accompanies
			}
		}
	}
}

// labelByShape judges a block by how it ends and where it stands.
func (r *reader) labelByShape(spans []Span, item bool) {
	last := &spans[len(spans)-1]
	text := r.textOf(*last)
	if item {
		for i := range spans {
			spans[i].Flags |= Aside
		}
	}
	switch {
	case last.Label == clutter.Caption && len(spans) > 1:
		r.labelCredited(spans)
	case last.Label != Story || last.marks&piece != 0:
	case len(spans) == 1 && last.marks&scene != 0 && !item && len(r.text) > 3*len(text):
		last.Label = clutter.Caption
	case len(spans) == 2 && len(r.text)-int(last.End) > shortBlock && r.judge.Agency(text):
		// An agency signs a story only at its end.
		spans[0].Label, last.Label = clutter.Caption, clutter.Caption
	case last.marks&unterminated == 0:
		if len(spans) == 1 && !item && r.punctuatedHeading(text) {
			last.guess(Heading)
		}
	case item || interviewTurn(r.textOf(spans[0])) || segment.LastRune(text) == ':' && segment.Gaps(text) > 1:
		last.marks |= deliberate
	case len(spans) == 1 && r.sentences == 0 && r.judge.JobTitle(text, r.belowByline()):
		last.Label = clutter.Byline
	case len(spans) == 1 && segment.HasKicker(text) && r.awaitsHeadline() && r.judge.Fragment(text, false) == clutter.Caption && !r.judge.PointsAtPeople(text):
		last.guess(Heading)
	case len(spans) == 1:
		last.guess(r.judge.Fragment(text, r.lostStop(text)))
	default:
		r.labelTail(spans)
	}
}

// awaitsHeadline reports whether the newest span is near the top, with no heading or sentence above it.
func (r *reader) awaitsHeadline() bool {
	const mostAbove = 8
	return r.sentences == 0 && r.marked == nil && len(r.spans) <= mostAbove && !slices.ContainsFunc(r.spans, func(s Span) bool { return s.Label == Heading })
}

// belowByline reports whether the newest span follows a byline.
func (r *reader) belowByline() bool {
	n := len(r.spans)
	return n > 1 && r.spans[n-2].Label == clutter.Byline
}

// lostStop reports whether a line without a stop is likely to be a sentence. A
// format that marks its headings and captions would have marked a long one, or
// one inside the story that has a helping verb.
func (r *reader) lostStop(line string) bool {
	const longLine, clause = 15, 9 // in gaps between words
	if r.marked == nil {
		return false
	}
	gaps := segment.Gaps(line)
	return gaps > longLine || gaps >= clause && r.sentences > 0 && r.judge.Clause(line)
}

// labelCredited extends a credit over the short description before it.
func (r *reader) labelCredited(spans []Span) {
	described := r.text[spans[0].Start:spans[len(spans)-2].End]
	if len(described) > shortBlock/2 || r.judge.Reports(described) {
		return
	}
	for i := range spans {
		spans[i].Label = clutter.Caption
	}
}

// punctuatedHeading reports whether a one-sentence block is a heading although
// it ends like a sentence.
func (r *reader) punctuatedHeading(text string) bool {
	if r.sentences > 0 {
		// A line in capitals among ordinary ones.
		return len(text) < 60 && segment.AllCaps(text) && !segment.AllCaps(r.text[:min(len(r.text), shortBlock)]) && lang.InWord(segment.FirstRune(text))
	}
	if len(r.text) < 3*len(text) {
		return false
	}
	return text == r.title && segment.Terminator(text) != '.' || r.judge.Headline(text)
}

// labelTail judges a block of several sentences whose last has no terminator.
func (r *reader) labelTail(spans []Span) {
	const longestHeadline = 130
	last := &spans[len(spans)-1]
	whole := r.text[spans[0].Start:last.End]
	if len(whole) <= longestHeadline && len(spans) == 2 && spans[0].Label == Story && segment.Terminator(r.textOf(spans[0])) != '.' {
		// Such as "Who pays? Council split on bridge".
		spans[0].guess(Heading)
		last.guess(Heading)
		return
	}
	if label := r.judge.Fragment(r.textOf(*last), true); label != Story {
		last.guess(clutter.Navigation)
	}
}

// labelLinks labels the headlines listed under a line such as "Related stories".
func (r *reader) labelLinks(spans []Span, item bool) {
	const longestListName = 40
	first, last := spans[0], spans[len(spans)-1]
	listed := item || last.marks&guessed != 0 || segment.Terminator(r.textOf(last)) == '?'
	if r.inLinks && listed && last.End-first.Start < shortBlock/2 {
		for i := range spans {
			spans[i].Label = clutter.Related
			spans[i].marks &^= guessed
		}
		return
	}
	name := r.textOf(first)
	r.inLinks = first.Label == clutter.Related && len(name) < longestListName && !strings.Contains(strings.TrimSuffix(name, ":"), ":")
}

// labelDescription labels the line above a bare picture credit, if it reads as
// the picture's description.
func (r *reader) labelDescription() {
	const longestCredit = 60
	n := len(r.spans)
	if n < 2 || r.spans[n-1].Label != clutter.Caption {
		return
	}
	credit, above := r.spans[n-1], &r.spans[n-2]
	if credit.End-credit.Start > longestCredit || credit.marks&guessed != 0 || above.Flags&(OpensParagraph|Quoted) != OpensParagraph {
		return
	}
	gap := r.text[above.End:credit.Start]
	adjacent := strings.Count(gap, "\n") <= 1 && strings.Count(gap, "\r") <= 1
	if above.Label == Story && adjacent && r.lang.Setting("past-ending") != "" && r.judge.Depicts(r.textOf(*above)) {
		above.guess(clutter.Caption)
	}
}

// labelPost labels the paragraph above a line that only signs an embedded post.
func (r *reader) labelPost() {
	const longestPost = 330
	n := len(r.spans) - 1
	if signature := r.spans[n]; signature.Label != clutter.Embed || !segment.IsDash(segment.FirstRune(r.textOf(signature))) {
		return
	}
	first := n - 1
	for first > 0 && r.spans[first].Flags&OpensParagraph == 0 && r.spans[n].Start-r.spans[first].Start <= longestPost {
		first--
	}
	if first < 0 || r.spans[n].Start-r.spans[first].Start > longestPost {
		return
	}
	// The post may be missing, and the paragraph the article's own lead or its report of the post.
	text := r.text[r.spans[first].Start:r.spans[n].Start]
	if !clutter.Posted(text) && (first == 0 || r.judge.Reports(text)) {
		return
	}
	for i := first; i < n; i++ {
		r.spans[i].Label, r.spans[i].marks = clutter.Embed, 0
	}
}
