// Package term finds the words of a sentence and reduces each to a key that
// is equal for words with the same stem.
package term

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Scanner walks the words of one sentence. In scripts that put no spaces
// between words, a word is each pair of neighbouring characters.
type Scanner struct {
	text string
	pos  int
	// Start and End are the byte offsets of the current word.
	Start, End int
	// Pause reports whether punctuation that parts clauses precedes it.
	Pause    bool
	gaps     int // runs of whitespace passed
	unspaced int // characters passed in scripts without spaces
	paired   int // end of the last pair of such characters
}

// NewScanner returns a scanner for text that is trimmed of whitespace.
func NewScanner(text string) Scanner { return Scanner{text: text} }

// Length is the sentence's length in words once Next has returned false: its
// whitespace-separated fields, plus one for each two unspaced characters.
func (s *Scanner) Length() int { return s.gaps + 1 + max(s.unspaced-1, 0)/2 }

type class uint8

const (
	other class = iota
	space
	pause
	unspaced
	wide // the first byte of a multi-byte character
	letter
	digit
)

var byteClass = func() (table [256]class) {
	for b := range table {
		table[b] = wide
		if b < utf8.RuneSelf {
			table[b] = classOf(rune(b))
		}
	}
	return table
}()

func classOf(r rune) class {
	switch r {
	case ',', ';', ':', '(', ')', '–', '—':
		return pause
	case '\u00ad': // a soft hyphen stands inside a word
		return letter
	}
	switch {
	case unicode.IsLetter(r) || unicode.IsMark(r):
		if r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
			unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)) {
			return unspaced
		}
		return letter
	case unicode.IsDigit(r):
		return digit
	case unicode.IsSpace(r):
		return space
	}
	return other
}

// at returns the class and the size in bytes of the character at i.
func (s *Scanner) at(i int) (class, int) {
	if i >= len(s.text) {
		return other, 0
	}
	if c := byteClass[s.text[i]]; c != wide {
		return c, 1
	}
	r, size := utf8.DecodeRuneInString(s.text[i:])
	return classOf(r), size
}

// Next moves to the next word and reports whether there is one.
func (s *Scanner) Next() bool {
	text, i := s.text, s.pos
	s.Pause = false
	if i+1 < len(text) && text[i] == ' ' && byteClass[text[i+1]] >= letter {
		s.gaps++
		s.word(i + 1)
		return true
	}
	for last := other; i < len(text); {
		c, size := s.at(i)
		switch {
		case c >= letter:
			s.word(i)
			return true
		case c == unspaced:
			if s.pair(i, size) {
				return true
			}
		case c == space && last != space:
			s.gaps++
		case c == pause, text[i] == '-' && last == space:
			s.Pause = true
		}
		last = c
		i += size
	}
	s.pos = i
	return false
}

func (s *Scanner) word(start int) {
	text, i := s.text, start
	for {
		i = skipLetters(text, i)
		for i < len(text) && byteClass[text[i]] >= letter {
			i++
		}
		if i == len(text) || text[i] == ' ' {
			break
		}
		size := s.continuation(start, i)
		if size == 0 {
			break
		}
		i += size
	}
	s.Start, s.End, s.pos = start, i, i
}

// skipLetters passes over ASCII letters eight at a time, which spares the
// processor from guessing where each word ends. It may stop short.
func skipLetters(text string, i int) int {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		x := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		lower := x&^high | 0x20*ones
		// A byte's high bit is set if it is below 'a', above 'z' or not ASCII.
		if others := (^(lower + (0x80-'a')*ones) | (lower + (0x7f-'z')*ones) | x) & high; others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	return i
}

// continuation returns the size of the character at i if it belongs to the
// word begun at start, as in "café", "don't", "1,200" and "U.S", or else 0.
func (s *Scanner) continuation(start, i int) int {
	c, size := s.at(i)
	if c >= letter {
		return size
	}
	next, _ := s.at(i + size)
	joins := false
	switch s.text[i : i+size] {
	case "'", "’":
		joins = next == letter
	case ",", ".":
		joins = next == digit && byteClass[s.text[i-1]] == digit
		if !joins && s.text[i] == '.' && next == letter && (i-start == 1 || s.text[i-2] == '.') {
			after, _ := s.at(i + 2)
			joins = byteClass[s.text[i+1]] == letter && after < letter
		}
	}
	if joins {
		return size
	}
	return 0
}

// pair yields the unspaced character at i with the next one. It yields a
// character alone only if no pair held it.
func (s *Scanner) pair(i, size int) bool {
	s.unspaced++
	end := i + size
	if c, n := s.at(end); c == unspaced {
		end += n
	} else if end == s.paired {
		return false
	}
	s.Start, s.End, s.pos, s.paired = i, end, i+size, end
	return true
}
