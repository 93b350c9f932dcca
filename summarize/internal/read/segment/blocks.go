package segment

import (
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// blockLines bounds the lines joined in one step, so that a caller can stop
// between steps. The block that follows starts in mid-paragraph.
const blockLines = 4096

// Blocks is a cursor over the paragraphs, headings and list items of a text,
// with hard-wrapped lines joined.
type Blocks struct {
	split Splitter
	lines lines
	wrap  wrap
	// ahead holds the next two lines.
	ahead, beyond line
	// pending is a block already found, unless it is empty.
	pending Range
}

// Blocks starts a cursor at the top of text.
func (s Splitter) Blocks(text string) Blocks {
	b := Blocks{split: s, lines: lines{text: text}}
	b.ahead = b.lines.next()
	again := b.lines
	b.beyond = b.lines.next()
	b.wrap = measureWrap(b.ahead, again)
	return b
}

func (b *Blocks) take() line {
	l := b.ahead
	b.ahead, b.beyond = b.beyond, b.lines.next()
	return l
}

// Next returns the next block, or false at the end of the text. A line for
// which alone is true, such as a page footer, is never joined to another.
func (b *Blocks) Next(alone func(line string) bool) (Range, bool) {
	if block := b.pending; block.End > 0 {
		b.pending = Range{}
		return block, true
	}
	last := b.take()
	if last.text == "" {
		return Range{}, false
	}
	first := last
	// stop is the last line end that was also the end of a sentence.
	var stop Range
	for n := 0; b.ahead.text != "" && !b.tooLong(n, last); n++ {
		if !b.joins(first, last) || n == 0 && alone(last.text) || alone(b.ahead.text) {
			break
		}
		if b.split.endsBetween(b.lines.text, last, b.ahead) {
			stop = Range{last.end(), b.ahead.from}
		}
		last = b.take()
	}
	// A caption or a subhead may follow a paragraph whose last line is full.
	if stop.End > 0 && !Terminated(last.text) {
		tail := b.lines.text[stop.End:last.end()]
		if b.split.firstSentence(tail) == len(tail) {
			b.pending = Range{stop.End, last.end()}
			return Range{first.from, stop.Start}, true
		}
	}
	return Range{first.from, last.end()}, true
}

// tooLong ends a very long block, at the end of a sentence if one comes soon.
func (b *Blocks) tooLong(joined int, last line) bool {
	return joined >= blockLines && (joined >= 2*blockLines || Terminated(last.text))
}

// joins reports whether the line ahead goes on from last, in a block that
// began with first.
func (b *Blocks) joins(first, last line) bool {
	next := b.ahead
	spaced := next.spaced && !b.wrap.doubleSpaced
	if Terminated(last.text) {
		switch {
		case spaced || Marker(next.text) > 0:
			return false
		case b.wrap.width == 0:
			return b.split.endsInTitle(last.text)
		}
		return b.wrap.full(last.text, next.text) && !next.spaced || !b.split.endsBetween(b.lines.text, last, next) && !b.wrap.stub(last.text)
	}
	full := !spaced && b.wrap.full(last.text, next.text)
	if Marker(next.text) > 0 {
		// A dash or a number may fall at the start of a wrapped line.
		mayWrap := isDigit(FirstRune(next.text)) || IsDash(FirstRune(next.text)) || next.text[0] == '_'
		inList := Marker(first.text) > 0 || LastRune(last.text) == ':' || !b.beyond.spaced && Marker(b.beyond.text) > 0
		return full && mayWrap && !inList
	}
	open := b.leftOpen(last.text)
	switch {
	case StartsLower(next.text) && !b.split.uncased:
		return full || b.joinsLower(last.text, open, spaced)
	case spaced:
		return false
	case full:
		return open || (b.wrap.parted || !b.opensSentence(next.text) && !b.endsCaption(first, last)) && !b.intrudes()
	}
	return open && Gaps(last.text[:min(len(last.text), 2*reach)]) > 2 && !b.opensSentence(next.text) && !b.intrudes()
}

// joinsLower decides on a line that is not full before one in small letters.
func (b *Blocks) joinsLower(last string, open, spaced bool) bool {
	switch end := LastRune(last); {
	case end == ':' || end == ';' || !strings.ContainsFunc(last, unicode.IsLetter):
		return false
	case open:
		return true
	case b.wrap.stub(last):
		return !spaced && StartsLower(last)
	}
	return !spaced && !AllCaps(last) || Gaps(last) > 7
}

// leftOpen reports whether a line ends where no sentence or heading could.
func (b *Blocks) leftOpen(line string) bool {
	switch end := LastRune(line); end {
	case ',', '，', '、', '«', '\u00ad':
		return true
	case '-':
		return unicode.IsLetter(LastRune(line[:len(line)-1]))
	default:
		_, word := LastWord(line)
		return unicode.IsLower(end) && !Capitalised(word) && b.split.lang.Class(word)&lang.Dangling != 0
	}
}

// opensSentence reports whether a line starts with a word that has its capital
// only from starting a sentence, as "The" has before a word in small letters.
func (b *Blocks) opensSentence(line string) bool {
	word, rest := lang.NextWord(line)
	if !Capitalised(word) || !b.split.starter(word, rest) || b.split.lang.Class(word)&lang.AlwaysCapital != 0 {
		return false
	}
	if last := b.lines.text[:b.ahead.start]; !strings.HasPrefix(line, word) {
		// A quotation may start in mid-sentence, after "said" or a colon.
		before, verb := LastWord(last)
		return !strings.ContainsRune(last[len(before):], ':') && b.split.lang.Class(verb)&(lang.Speech|lang.StopWord) == 0
	}
	second, _ := lang.NextWord(rest)
	return StartsLower(second) && LastRune(TrimRight(b.lines.text[:b.ahead.start])) != ':'
}

// endsCaption reports whether the lines from first to last are a caption with a
// kicker, and the line ahead starts a sentence with a name and its verb.
func (b *Blocks) endsCaption(first, last line) bool {
	const shortest, longest, longestName = 60, 240, 3
	caption, class := b.lines.text[first.start:last.end()], b.split.lang.Class
	if len(caption) < shortest || len(caption) > longest || !HasKicker(caption) || strings.Contains(caption, ".") {
		return false
	}
	if _, word := LastWord(caption); !StartsLower(word) || class(word) != 0 {
		return false
	}
	word, rest := lang.NextWord(b.lines.text[b.ahead.start:])
	for n := 0; n < longestName && Capitalised(word); n++ {
		word, rest = lang.NextWord(rest)
	}
	if !Capitalised(b.ahead.text) || class(word)&lang.Finite == 0 {
		return false
	}
	// After "said" or "that", a name and a verb go on with the same sentence.
	for word, rest = lang.NextWord(caption); word != ""; word, rest = lang.NextWord(rest) {
		if class(word)&(lang.Speech|lang.Pointer) != 0 {
			return false
		}
	}
	return true
}

// intrudes reports whether the line ahead is a running header: a stub after
// which the broken sentence goes on.
func (b *Blocks) intrudes() bool {
	return b.wrap.stub(b.ahead.text) && !Terminated(b.ahead.text) && StartsLower(b.beyond.text) && !b.leftOpen(b.ahead.text)
}
