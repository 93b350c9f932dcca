package lang

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Entry is all that a lexicon says of a word, or of a phrase whose words it joins
// with underscores. Most of it is sets of the lists that hold the word.
type Entry struct {
	Class Class
	Names NameList
	Dates DateList
	Use   Use
	Style Style
	// Calendar is the number of a year, month, day or weekday, the direction of a
	// word such as "last", or the place of a unit among day, week, month and year.
	Calendar int32
	// Familiar is 0 unless any news uses the word, and then rises to 1 for the least used.
	Familiar float32
	// phrase numbers the entries that are the first words of a longer one, from 1.
	phrase uint32
	// Figure is what the word says in a figure. It is never nil.
	Figure *Meaning
	Sense
}

// Unlisted is the entry of every word that a lexicon lacks.
var Unlisted = &Entry{Figure: new(Meaning)}

// longestEntry is in bytes. A clause in a script without spaces is longer, and costly to look up.
const longestEntry = 32

// Word looks up a word in any letter case. The caller must not change the entry.
func (l *Language) Word(word string) *Entry {
	if len(word) > longestEntry {
		return Unlisted
	}
	return l.table().find(hashWord(word))
}

// Class is that of a word's entry.
func (l *Language) Class(word string) Class {
	if t := l.table(); len(word) <= longestEntry {
		if hash := hashWord(word); t.classed[hash%uint64(len(t.classed))] {
			return t.find(hash).Class
		}
	}
	return 0
}

// Extend looks up the phrase that an entry makes with one more word.
func (l *Language) Extend(e *Entry, word string) *Entry {
	if e.phrase == 0 {
		return Unlisted
	}
	return l.table().find(mix(uint64(e.phrase), hashWord(word)))
}

// Pair looks up a phrase of two words.
func (l *Language) Pair(first, second string) *Entry { return l.Extend(l.Word(first), second) }

// AppendLower appends word to dst as word lists spell it: composed, in lower
// case, with a straight apostrophe and without ё.
func AppendLower(dst []byte, word string) []byte {
	for _, r := range word {
		switch {
		case 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r)+'a'-'A')
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		case r == '’':
			dst = append(dst, '\'')
		case r == 'ё' || r == 'Ё':
			dst = append(dst, "е"...)
		case 0x300 <= r && r < 0x370:
			dst = compose(dst, r)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
	}
	return dst
}

// compose joins a combining accent to the last letter of dst.
func compose(dst []byte, accent rune) []byte {
	letter, size := utf8.DecodeLastRune(dst)
	if size == 0 || letter == 'е' && accent == '\u0308' {
		return dst
	}
	return append(dst[:len(dst)-size], norm.NFC.String(string([]rune{letter, accent}))...)
}
