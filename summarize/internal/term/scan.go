package term

import (
	"strings"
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

// next moves to the next word and reports whether there is one.
func (s *scanner) next() bool {
	text, spaced := s.text, false
	s.pause = 0
	for i := s.pos; i < len(text); {
		if text[i] == ' ' && !spaced { // the usual gap
			i, spaced, s.gaps = i+1, true, s.gaps+1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		inWord := lang.InWord(r)
		space := !inWord && unicode.IsSpace(r)
		switch {
		case space && !spaced:
			s.gaps++
		case !inWord:
			if strings.ContainsRune(",;:()–—", r) || r == '-' && spaced {
				s.pause = Paused
			}
		case r < utf8.RuneSelf || !lang.Unspaced(r):
			s.start, s.end = i, lang.WordEnd(text, i)
			for s.end+1 < len(text) && text[s.end] != ' ' && s.goesOn() {
				s.end = lang.WordEnd(text, s.end+1)
			}
			s.pos = s.end
			return true
		default:
			// A character is yielded with the next, and alone only if no pair held it.
			s.unspaced++
			if end := lang.WordEnd(text, i); end > s.end {
				s.start, s.end, s.pos = i, end, i+size
				return true
			}
		}
		i, spaced = i+size, space
	}
	s.pos = len(text)
	return false
}

// goesOn reports whether the mark after the current word is part of it, as in "1,200" and "U.S".
func (s *scanner) goesOn() bool {
	text, i := s.text, s.end
	if text[i] != '.' && text[i] != ',' {
		return false
	}
	if isDigit(text[i+1]) {
		return isDigit(text[i-1])
	}
	initial := text[i] == '.' && (i-s.start == 1 || text[i-2] == '.')
	after, _ := utf8.DecodeRuneInString(text[i+2:])
	return initial && text[i+1] < utf8.RuneSelf && lang.InWord(rune(text[i+1])) && (!lang.InWord(after) || lang.Unspaced(after))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
