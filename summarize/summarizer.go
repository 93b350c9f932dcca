package summarize

import (
	"sync"
	"sync/atomic"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// Summarizer keeps the stems of the words that it has seen, which makes later
// calls faster. It holds 4 MiB at most, and never any text. It is safe for
// concurrent use, and must not be copied.
type Summarizer struct {
	used  atomic.Bool
	once  sync.Once
	stems *term.Cache
}

// New returns a Summarizer.
func New() *Summarizer { return new(Summarizer) }

// cache returns the stem cache for a call with so many bytes of text. A small
// first call gets a small one of its own: it may be the only call, and touching
// the pages of the kept one takes longer than summarizing an article.
func (s *Summarizer) cache(bytes int) *term.Cache {
	const keptWords, bytesPerWord = 1 << 18, 8
	if words := bytes / bytesPerWord; !s.used.Swap(true) && words < keptWords/4 {
		return term.NewCache(words)
	}
	s.once.Do(func() { s.stems = term.NewCache(keptWords) })
	return s.stems
}
