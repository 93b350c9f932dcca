package term

import (
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// scanner walks the words of one sentence. In scripts that put no spaces
// between words, a word is each pair of neighbouring characters.
type scanner struct {
	text string
	pos  int
	// start and end are the byte offsets of the current word.
	start, end int
	// pause is Paused if punctuation that parts clauses precedes it, or else 0.
	pause    Role
	gaps     int // runs of whitespace passed
	unspaced int // characters passed in scripts without spaces
	paired   int // end of the last pair of such characters
}

// Count returns the length in words of a text that is trimmed of whitespace: its
// whitespace-separated fields, plus one for each two unspaced characters. Every
// budget and every count of words is in this unit.
func Count(text string) int {
	s := scanner{text: text}
	for s.next() {
	}
	return s.length()
}

// length is the Count of the text, once next has returned false.
func (s *scanner) length() int { return s.gaps + 1 + max(s.unspaced-1, 0)/2 }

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
		if lang.Unspaced(r) {
			return unspaced
		}
		return letter
	case unicode.IsDigit(r) || '₀' <= r && r <= '₉': // CO₂
		return digit
	case unicode.IsSpace(r):
		return space
	}
	return other
}

// at returns the class and the size in bytes of the character at i.
func (s *scanner) at(i int) (class, int) {
	if i >= len(s.text) {
		return other, 0
	}
	if c := byteClass[s.text[i]]; c != wide {
		return c, 1
	}
	r, size := utf8.DecodeRuneInString(s.text[i:])
	return classOf(r), size
}

// next moves to the next word and reports whether there is one.
func (s *scanner) next() bool {
	text, i := s.text, s.pos
	s.pause = 0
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
			s.pause = Paused
		}
		last = c
		i += size
	}
	s.pos = i
	return false
}

func (s *scanner) word(start int) {
	text, i := s.text, start
	for {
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
	s.start, s.end, s.pos = start, i, i
}

// continuation returns the size of the character at i if it belongs to the
// word begun at start, as in "café", "don't", "1,200" and "U.S", or else 0.
func (s *scanner) continuation(start, i int) int {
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
func (s *scanner) pair(i, size int) bool {
	s.unspaced++
	end := i + size
	if c, n := s.at(end); c == unspaced {
		end += n
	} else if end == s.paired {
		return false
	}
	s.start, s.end, s.pos, s.paired = i, end, i+size, end
	return true
}
