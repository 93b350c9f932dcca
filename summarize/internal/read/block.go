package read

import (
	"context"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/segment"
)

// shortBlock is the length, in bytes, up to which a paragraph is taken to be
// about one thing, so that a verdict on one sentence may cover the others.
const shortBlock = 500

// readBlock turns one paragraph, heading or list item into spans.
func (r *reader) readBlock(ctx context.Context, block segment.Range) error {
	if err := r.poll(ctx, block.Start); err != nil {
		return err
	}
	text := r.text[block.Start:block.End]
	if label := r.wholeLabel(text); label != Story {
		r.add(block, label)
		r.labelDescription()
		return nil
	}
	item := r.listItem(text)
	block = r.trimOpening(block, item)
	first := len(r.spans)
	if err := r.readSentences(ctx, block); err != nil {
		return err
	}
	spans := r.spans[first:]
	if len(text) <= 2*shortBlock {
		r.spreadPitch(spans)
	}
	r.labelByShape(spans, item)
	r.labelLinks(spans, item)
	r.labelDescription()
	for i := range spans {
		if s := &spans[i]; s.Label == Story && s.marks&unterminated == 0 {
			r.sentences++
		}
	}
	return nil
}

// listItem reports whether a block is an item of a list or a row of a table.
func (r *reader) listItem(text string) bool {
	if segment.Marker(text) > 0 {
		return !r.opensDashSpeech(text) || !segment.Terminated(text)
	}
	return !segment.Terminated(text) && strings.IndexByte(text, '\t') >= 0 && !segment.HasLineEnd(text)
}

// wholeLabel returns the label of a block that need not be split.
func (r *reader) wholeLabel(text string) Label {
	if label := r.marked[text]; label != Story {
		return label
	}
	return r.judge.Block(text)
}

// trimOpening gives a block's bullet or dateline its own span, and returns the
// rest of the block.
func (r *reader) trimOpening(block segment.Range, item bool) segment.Range {
	text := r.text[block.Start:block.End]
	n, label := segment.Bullet(text), clutter.NoWords
	if !item {
		n, label = r.judge.Dateline(text, r.sentences == 0), clutter.Dateline
	}
	if n == 0 || item && segment.Marker(text) > n {
		return block
	}
	r.add(segment.Range{Start: block.Start, End: block.Start + n}, label)
	return segment.Range{Start: block.End - len(segment.TrimLeft(text[n:])), End: block.End}
}

// readSentences adds a span for each sentence of a block.
func (r *reader) readSentences(ctx context.Context, block segment.Range) error {
	r.dashSpeech = 0
	for c := r.split.Sentences(r.text, block); c.Next(); {
		if err := r.poll(ctx, c.Start); err != nil {
			return err
		}
		text, opens := r.text[c.Start:c.End], c.Start == block.Start
		if !strings.ContainsFunc(text, segment.InWord) {
			r.add(c.Range, clutter.NoWords)
			continue
		}
		s := r.add(c.Range, Story)
		if opens {
			s.Flags |= OpensParagraph
		}
		if c.Cut {
			s.marks |= piece | unterminated
			if r.sentences > 0 && !r.judge.Prose(text) {
				s.guess(clutter.Navigation)
			}
			continue
		}
		if r.readSentence(s, text) && opens && block.End-block.Start <= shortBlock {
			s.End = int32(block.End)
			break
		}
	}
	return nil
}

// readSentence labels and flags one sentence. It reports whether the label is
// of a kind that covers the rest of the line.
func (r *reader) readSentence(s *Span, text string) (heads bool) {
	terminated := segment.Terminated(text)
	before := r.quotes
	speech := r.quotes.Scan(text, s.Flags&OpensParagraph != 0)
	verdict := r.judge.Sentence(text, speech.Continues || speech.Quoted*2 > len(text))
	s.Label = verdict.Label
	if verdict.Suspect {
		s.marks |= suspect
	}
	if !terminated {
		s.marks |= unterminated
	}
	// A running quotation goes on past a caption or an advert.
	if s.Label != Story || !terminated && s.Flags&OpensParagraph != 0 && !speech.Continues && !speech.Unclosed {
		r.quotes = before
	}
	if s.Label == Story {
		r.flag(s, text, speech)
	}
	return verdict.Heads
}

// spreadPitch extends a promo or a cookie notice over the sentences beside it
// that belong to it.
func (r *reader) spreadPitch(spans []Span) {
	const furthest = 3
	for i := range spans {
		label := spans[i].Label
		if label != clutter.Promo && label != clutter.CookieNotice || spans[i].marks&accompanies != 0 {
			continue
		}
		for _, step := range [...]int{-1, 1} {
			for k := i + step; 0 <= k && k < len(spans) && (k-i)*step <= furthest; k += step {
				s := &spans[k]
				if s.Label != Story || s.Flags&Quoted != 0 || !r.judge.Accompanies(r.textOf(*s)) {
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
	case last.Label != Story || last.marks&piece != 0:
	case last.marks&unterminated == 0:
		if len(spans) == 1 && !item && r.punctuatedHeading(text) {
			last.guess(Heading)
		}
	case item || segment.LastRune(text) == ':' && segment.Gaps(text) > 1:
		last.marks |= deliberate
	case len(spans) == 1:
		last.guess(r.judge.Fragment(text, false))
	default:
		r.labelTail(spans)
	}
}

// punctuatedHeading reports whether a one-sentence block is a heading although
// it ends like a sentence.
func (r *reader) punctuatedHeading(text string) bool {
	if r.sentences > 0 {
		// A line in capitals among ordinary ones.
		return len(text) < 60 && segment.AllCaps(text) && !segment.AllCaps(r.text[:min(len(r.text), shortBlock)]) && segment.InWord(segment.FirstRune(text))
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
	if above.Label == Story && adjacent && r.lang.Code == "en" && r.judge.Depicts(r.textOf(*above)) {
		above.guess(clutter.Caption)
	}
}

// opensDashSpeech reports whether text starts with a dash that, in this
// language, opens direct speech.
func (r *reader) opensDashSpeech(text string) bool {
	dash := segment.FirstRune(text)
	return segment.IsDash(dash) && r.lang.Class(string(dash))&lang.SpeechDash != 0
}
