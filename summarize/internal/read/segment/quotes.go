package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// family groups the quotation marks that can close one another.
type family uint8

const (
	noQuote family = iota
	double
	single
	angle
)

// longestQuote is how many sentences of one paragraph a quotation may span
// before its closing mark is taken to be lost.
const longestQuote = 10

// Quotes follows quotation marks through the sentences of a text.
type Quotes struct {
	open family
	// mark is the one that opened it.
	mark string
	// age counts the sentences since the open quotation's last opening mark.
	age   int
	marks *byteSet
}

// lowQuote is how Dutch papers type an opening quotation mark.
const lowQuote = ",,"

// The first bytes of quotation marks, without lowQuote and with it.
var usualMarks, lowMarks = firstBytes("\"'`«“「"), firstBytes("\"'`«“「,")

// NewQuotes starts before the first sentence of a text in language l.
func NewQuotes(l *lang.Language) Quotes {
	if l.Is("comma-quotes") {
		return Quotes{marks: lowMarks}
	}
	return Quotes{marks: usualMarks}
}

// Speech describes the direct speech in one sentence.
type Speech struct {
	// Continues is set when the sentence goes on with an earlier quotation.
	Continues bool
	// Unclosed is set when a quotation is still open at the sentence's end.
	Unclosed bool
	// Quoted counts the bytes inside quotation marks.
	Quoted int
	// Narration is the longest stretch outside them.
	Narration string
}

// Scan reads the next sentence. A quotation runs on into a new paragraph only
// if that opens with a quotation mark too.
func (q *Quotes) Scan(sentence string, opensParagraph bool) Speech {
	q.age++
	if q.open != noQuote && (opensParagraph || q.age > longestQuote) {
		if f, _ := quoteMark(sentence); f != q.open || !opensParagraph {
			q.open = noQuote
		}
	}
	speech := Speech{Continues: q.open != noQuote}
	from := 0 // where the present stretch, quoted or not, began
	for i := q.marks.seek(sentence, 0); i < len(sentence); i = q.marks.seek(sentence, i+1) {
		f, size := quoteMark(sentence[i:])
		if f == noQuote || q.open != noQuote && f != q.open {
			continue
		}
		opens, closes := role(f, sentence[:i], sentence[i:i+size], sentence[i+size:])
		switch {
		case q.open == noQuote && opens:
			speech.narrate(sentence[from:i])
			q.open, q.mark, q.age, from = f, sentence[i:i+size], 0, i
		case q.open != noQuote && closes && (f != single || !possessive(sentence[from:i], q.age)):
			speech.Quoted += i + size - from
			q.open, from = noQuote, i+size
		case q.open != noQuote && opens:
			q.age = 0
		case q.open == noQuote && f != single && from == 0 && i > 0 && isTerminator(LastRune(sentence[:i])):
			// The opening mark was lost.
			speech.Continues, speech.Quoted, from = true, i+size, i+size
		}
		i += size - 1
	}
	if speech.Unclosed = q.open != noQuote; speech.Unclosed {
		speech.Quoted += len(sentence) - from
	} else {
		speech.narrate(sentence[from:])
	}
	return speech
}

// closers leaves out the marks whose partner differs between languages, and the
// single ones, which may be apostrophes.
var closers = map[string]string{`"`: `"`, "“": "”", "``": "”", "«": "»", "「": "」"}

// Closer returns the mark that would end the open quotation, or "" if that is not certain.
func (q *Quotes) Closer() string { return closers[q.mark] }

func (s *Speech) narrate(stretch string) {
	if len(stretch) > len(s.Narration) {
		s.Narration = stretch
	}
}

// quoteMark reads the quotation mark that starts s, if any.
func quoteMark(s string) (f family, size int) {
	r, size := utf8.DecodeRuneInString(s)
	switch r {
	case '"', '“', '”', '„':
		return double, size
	case '`', '\'', '‘', '’', '‚':
		if strings.HasPrefix(s[size:], s[:size]) {
			return double, 2 * size
		}
		return single, size
	case ',':
		if strings.HasPrefix(s, lowQuote) {
			return double, len(lowQuote)
		}
	case '«', '»', '「', '」':
		return angle, size
	}
	return noQuote, size
}

// role tells from its neighbours what a mark can do, since languages disagree
// on which way the shapes face. An apostrophe can do neither.
func role(f family, before, mark, after string) (opens, closes bool) {
	previous, next := LastRune(before), FirstRune(after)
	freeLeft := previous == 0 || IsSpace(previous) || IsDash(previous) || strings.ContainsRune("([:", previous)
	freeRight := next == 0 || IsSpace(next)
	switch {
	case f == single:
		// '90s and 'em drop letters.
		word, _ := lang.NextWord(after)
		clipped := isDigit(next) || !Capitalised(word) && lang.Common.Class(word)&lang.Clipped != 0
		return freeLeft && !freeRight && !clipped, previous != 0 && !IsSpace(previous) && !lang.InWord(next)
	case freeLeft != freeRight && !IsDash(previous):
		closing := strings.ContainsRune(".,;)", next)
		return freeLeft && (!closing || strings.HasPrefix(after, "..")), !lang.InWord(next) && previous != 0 && (freeRight || closing)
	}
	opening := mark == "«" || mark == "“" || mark == "„" || mark == "``" || mark == lowQuote || mark == "「"
	if mark == `"` || mark == "''" {
		return lang.InWord(next) || freeLeft && next != 0, previous != 0
	}
	return opening && next != 0, !opening || !freeLeft && !unicode.IsLetter(next)
}

// possessive reports whether a single mark after quoted is the apostrophe of
// "the players' bus". A few quoted words may well end in s; a long speech ends
// in punctuation.
func possessive(quoted string, age int) bool {
	return strings.HasSuffix(quoted, "s") && (age > 0 || Capitalised(strings.TrimLeft(quoted, "'‘`")) && Gaps(quoted) > 4)
}

func isOpeningQuote(r rune) bool { return strings.ContainsRune("\"“„«`‘',", r) }
