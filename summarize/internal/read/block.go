package read

import (
	"cmp"
	"context"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// shortBlock is the length, in bytes, up to which a paragraph is taken to be
// about one thing, so that a verdict on one sentence may cover the others.
const shortBlock = 500

// readAround reads a block, apart from the stretches of it that the layout has labelled.
func (r *reader) readAround(ctx context.Context, block segment.Range) error {
	for ; len(r.layout) > 0 && r.layout[0].Start < block.End; r.layout = r.layout[1:] {
		l := r.layout[0]
		if l.Start >= block.Start {
			if before := segment.TrimRight(r.text[block.Start:l.Start]); before != "" {
				if err := r.readBlock(ctx, segment.Range{Start: block.Start, End: block.Start + len(before)}); err != nil {
					return err
				}
			}
			r.addWhole(l.Range, l.label, l.level)
		}
		if l.End >= block.End { // it may go on into the next
			return nil
		}
		block.Start = max(block.Start, block.End-len(segment.TrimLeft(r.text[l.End:block.End])))
	}
	return r.readBlock(ctx, block)
}

// addWhole adds a span that is not split. With a level, it is certainly a heading.
func (r *reader) addWhole(at segment.Range, label Label, level int) {
	if r.add(at, label); level > 0 {
		r.sections = append(r.sections, Section{Span: int32(len(r.spans) - 1), Level: level})
	}
}

// level returns that of the next heading with a text, if the format marked it, or else 0.
func (r *reader) level(heading string) int {
	levels, marked := r.levels[heading]
	if !marked {
		return 0
	}
	if len(levels) > 1 {
		r.levels[heading] = levels[1:]
	}
	byNumber, _ := numbered(heading)
	return cmp.Or(levels[0], byNumber, 1)
}

// readBlock turns one paragraph, heading or list item into spans.
func (r *reader) readBlock(ctx context.Context, block segment.Range) error {
	if err := r.poll(ctx, block.Start); err != nil {
		return err
	}
	text := r.text[block.Start:block.End]
	if label := r.wholeLabel(text); label != Story {
		r.addWhole(block, label, r.level(text))
		r.labelDescription()
		r.labelPost()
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
		r.spreadPitch(spans, len(text) <= shortBlock/3)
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
	if label := r.marked[text]; label != Story && !interviewTurn(text) {
		return label
	}
	return r.judge.Block(text)
}

// interviewTurn reports whether text opens with "Q:" or "A:". Such a line is
// story text, even if it is set as a heading or has no stop.
func interviewTurn(text string) bool {
	return strings.HasPrefix(text, "Q: ") || strings.HasPrefix(text, "A: ")
}

// trimOpening gives a block's bullet, glued furniture or datelines spans of
// their own, and returns the rest of the block.
func (r *reader) trimOpening(block segment.Range, item bool) segment.Range {
	text := r.text[block.Start:block.End]
	trim := func(n int, label Label) {
		if n > 0 {
			r.add(segment.Range{Start: block.Start, End: block.Start + n}, label)
			text = segment.TrimLeft(text[n:])
			block.Start = block.End - len(text)
		}
	}
	if item {
		if n := segment.Bullet(text); segment.Marker(text) == n {
			trim(n, clutter.NoWords)
		}
		return block
	}
	trim(r.judge.Glued(text))
	if n := r.judge.Dateline(text, r.sentences == 0); n > 0 {
		trim(n, clutter.Dateline)
		// A wire service may put a slug before the place.
		trim(r.judge.Dateline(text, false), clutter.Dateline)
	}
	return block
}

// readSentences adds a span for each sentence of a block.
func (r *reader) readSentences(ctx context.Context, block segment.Range) error {
	r.dashSpeech = 0
	for c := r.split.Sentences(r.text, block); c.Next(); {
		if err := r.poll(ctx, c.Start); err != nil {
			return err
		}
		text, opens := r.text[c.Start:c.End], c.Start == block.Start
		if !strings.ContainsFunc(text, lang.InWord) {
			r.add(c.Range, clutter.NoWords)
			continue
		}
		if n := segment.ReplyMarks(text); n > 0 {
			r.add(segment.Range{Start: c.Start, End: c.Start + n}, clutter.NoWords)
			text = segment.TrimLeft(text[n:])
		}
		s := r.add(segment.Range{Start: c.End - len(text), End: c.End}, Story)
		if opens {
			s.Flags |= OpensParagraph
		}
		if c.Cut {
			r.readPiece(s, text)
			continue
		}
		if r.readSentence(s, text) && opens && block.End-block.Start <= shortBlock {
			s.End = int32(block.End)
			break
		}
	}
	return nil
}

// readPiece labels a piece of an unpunctuated run. Among ordinary sentences,
// such a run is mostly a gallery or a menu pasted onto one line.
func (r *reader) readPiece(s *Span, text string) {
	s.marks |= piece | unterminated
	if r.sentences == 0 {
		return
	}
	s.guess(r.judge.Piece(text))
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
	if verdict.Scene {
		s.marks |= scene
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

// opensDashSpeech reports whether text starts with a dash that, in this
// language, opens direct speech.
func (r *reader) opensDashSpeech(text string) bool {
	dash := segment.FirstRune(text)
	return segment.IsDash(dash) && r.lang.Class(string(dash))&lang.SpeechDash != 0
}
