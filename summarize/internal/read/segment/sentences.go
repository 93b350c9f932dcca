package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// window is how far the end of a sentence is sought, in bytes.
const window = 2048

// Splitter finds the blocks and sentences of one text.
type Splitter struct {
	lang *lang.Language
	// uncased is set for a text typed all in small letters or all in capitals.
	uncased bool
	// Technical is set for a manual or the like, in which "list.Sort" is a name and has lost no space.
	Technical bool
}

// NewSplitter returns a splitter for text, which is in language l.
func NewSplitter(text string, l *lang.Language) Splitter {
	sample := text[:min(len(text), window)]
	mixed := strings.ContainsFunc(sample, unicode.IsUpper) && strings.ContainsFunc(sample, unicode.IsLower)
	return Splitter{lang: l, uncased: !mixed}
}

// Sentences is a cursor over the sentences of a block.
type Sentences struct {
	// Range is the current sentence.
	Range
	// Cut is set when the sentence is a piece of a run without punctuation.
	Cut bool

	split Splitter
	// text ends with the block.
	text string
	// runEnd is where the run now being cut into pieces ends.
	runEnd int
}

// Sentences starts a cursor before the first sentence of a block of text.
func (s Splitter) Sentences(text string, block Range) Sentences {
	return Sentences{Range: Range{block.Start, block.Start}, split: s, text: text[:block.End]}
}

// Next moves to the next sentence and reports whether there is one.
func (c *Sentences) Next() bool {
	rest := TrimLeft(c.text[c.End:])
	if rest == "" {
		return false
	}
	c.Start = len(c.text) - len(rest)
	if c.runEnd-c.Start < longestPiece {
		// The run may have ended only because the window did.
		n := c.split.firstSentence(rest)
		c.Cut = c.Start < c.runEnd || runsOn(rest[:n])
		if !c.Cut {
			c.End = c.Start + n
			return true
		}
		c.runEnd = c.Start + n
	}
	c.End = c.Start + c.split.firstPiece(c.text[c.Start:c.runEnd])
	return true
}

// firstSentence returns the length of the sentence that starts text, or of the
// window if none ends in it.
func (s Splitter) firstSentence(text string) int {
	limit := min(len(text), window)
	for limit < len(text) && limit < window+utf8.UTFMax && !utf8.RuneStart(text[limit]) {
		limit++
	}
	from := Marker(text)
	item := nextItem(text[:limit], from)
	if item > 0 {
		limit = item
	}
	scope := text[:limit]
	for i := from; ; i++ {
		if i = terminators.seek(scope, i); i >= len(scope) {
			return len(TrimRight(scope))
		}
		if !isTerminator(FirstRune(scope[i:])) {
			continue
		}
		st := readStop(text, i)
		if st.next == "" || s.ends(st) {
			return st.end
		}
		i = st.end - 1
	}
}

// endsBetween reports whether a sentence of text ends with line a.
func (s Splitter) endsBetween(text string, a, b line) bool {
	body := trimClosers(a.text)
	n := suffixLen(body, isTerminator)
	return n > 0 && s.ends(readStop(text[a.start:b.end()], len(body)-n))
}

// endsInTitle reports whether a line ends with an abbreviation such as "Mr.".
func (s Splitter) endsInTitle(line string) bool {
	body, dotted := strings.CutSuffix(line, ".")
	if !dotted {
		return false
	}
	word := dottedWord(body)
	return len(word) <= 4 && Capitalised(word) && s.lang.Class(word)&lang.Title != 0
}

// Terminated reports whether s ends with sentence punctuation, before any
// closing quotation marks and brackets.
func Terminated(s string) bool {
	r := Terminator(s)
	return isTerminator(r) || r > unicode.MaxASCII && unicode.Is(unicode.Sentence_Terminal, r)
}

// Terminator returns the last rune of s before any closing quotation marks,
// brackets and note marks.
func Terminator(s string) rune {
	if n := len(s) - 1; n >= 0 && (s[n] == '.' || 'a' <= s[n] && s[n] <= 'z') {
		return rune(s[n])
	}
	return LastRune(trimClosers(s))
}

func trimClosers(s string) string {
	s = TrimNotes(TrimRight(s))
	return s[:len(s)-suffixLen(s, func(r rune) bool { return isCloser(r) || IsSpace(r) })]
}

// terminators holds the first byte of each.
var terminators = firstBytes(".!?…。！؟۔।։።")

func isTerminator(r rune) bool {
	switch r {
	case '.', '!', '?', '…', '‼', '⁇', '⁈', '⁉':
		return true
	}
	return isFullStop(r)
}

// isFullStop reports whether r can only be the end of a sentence.
func isFullStop(r rune) bool {
	switch r {
	case '。', '！', '？', '｡', '؟', '۔', '।', '॥', '։', '።', '။':
		return true
	}
	return false
}

// isCloser reports whether r may follow a terminator inside its sentence.
// Invisible characters do, so that they start no sentence.
func isCloser(r rune) bool {
	switch r {
	case '"', '\'', ')', ']', '”', '’', '»', '“', '‘', '«', '›', '」', '』', '）', '》', '*', '\u200b', '\u200e', '\u200f', 0, 0x1a:
		return true
	}
	return false
}
