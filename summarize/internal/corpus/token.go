package corpus

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Token is one use of a term: its number, its place in its sentence and its
// roles, packed because a corpus has one for every word.
type Token uint64

const (
	sizeBits, startBits = 8, 13
	sizeShift           = term.RoleBits
	startShift          = sizeShift + sizeBits
	termShift           = startShift + startBits

	// longestScanned is in bytes. Story sentences are far shorter, so only a line
	// of clutter that stands in for them can have words past it.
	longestScanned = 1<<startBits - 1
)

func newToken(t int32, w term.Word) Token {
	return Token(t)<<termShift | Token(w.Start)<<startShift | Token(min(w.End-w.Start, 1<<sizeBits-1))<<sizeShift | Token(w.Key.Role())
}

// Term returns the token's term number.
func (t Token) Term() int32 { return int32(t >> termShift) }

// Start is the byte offset of the word in the text that [Corpus.Text] gives.
func (t Token) Start() int { return int(t >> startShift & (1<<startBits - 1)) }

// End is the offset just past the word.
func (t Token) End() int { return t.Start() + int(t>>sizeShift&(1<<sizeBits-1)) }

// In returns the word as its sentence's text spells it.
func (t Token) In(sentence string) string { return sentence[t.Start():t.End()] }

// LookUp returns the entry of the word as its sentence spells it.
func (t Token) LookUp(sentence string, l *lang.Language) *lang.Entry {
	if !t.Is(term.Listed) {
		return lang.Unlisted
	}
	return l.Word(t.In(sentence))
}

// Role returns all the token's roles.
func (t Token) Role() term.Role { return term.Role(t & (1<<term.RoleBits - 1)) }

// Is reports whether the token has any of the given roles.
func (t Token) Is(roles term.Role) bool { return t&Token(roles) != 0 }

// With returns the token with more roles.
func (t Token) With(roles term.Role) Token { return t | Token(roles) }

// Stop reports whether it is a function word.
func (t Token) Stop() bool { return t.Is(term.Stop) }

// Name reports whether it is a word of a proper name.
func (t Token) Name() bool { return t.Is(term.Name) }

// Capital reports whether it starts with a capital letter.
func (t Token) Capital() bool { return t.Is(term.Capital) }

// Paused reports whether a comma, dash or the like precedes it.
func (t Token) Paused() bool { return t.Is(term.Paused) }

// Past reports whether it has the ending of the past tense.
func (t Token) Past() bool { return t.Is(term.Past) }
