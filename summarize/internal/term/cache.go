package term

import (
	"hash/maphash"
	"math/bits"
	"sync/atomic"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Cache remembers the keys of words, because stemming costs about a hundred
// times a look-up. Its size is fixed, and it is safe for concurrent use.
type Cache struct {
	seed    maphash.Seed
	buckets []bucket
}

// bucket fills one line of the processor's cache.
type bucket [4]slot

// A slot is written without a lock. check is the word's hash XOR its key, so
// a reader that sees halves of two writes finds a mismatch and stems again.
type slot struct{ check, key atomic.Uint64 }

// NewCache returns a cache for about the given number of words, at 16 bytes
// each.
func NewCache(words int) *Cache {
	return &Cache{seed: maphash.MakeSeed(), buckets: make([]bucket, 1<<bits.Len(uint(max(words-1, 0)/len(bucket{}))))}
}

// Append adds a sentence's words to words. It also returns the sentence's
// length as [Count] gives it.
func (c *Cache) Append(words []Word, sentence string, language *lang.Language) ([]Word, int) {
	salt := 3 * maphash.String(c.seed, language.Code) // so that a word and a language cannot change places
	length := scan(sentence, func(w Word) {
		word := sentence[w.Start:w.End]
		w.Key |= c.key(maphash.String(c.seed, word)+salt, word, language)
		words = append(words, w)
	})
	return words, length
}

// key stems a word only if its bucket lacks it. All but the last slot keep their first
// word for good: frequent words come early, and a flood of rare ones cannot push them out.
func (c *Cache) key(hash uint64, word string, language *lang.Language) Key {
	b := &c.buckets[hash&uint64(len(c.buckets)-1)]
	var target *slot
	for i := range b {
		target = &b[i]
		key := target.key.Load()
		if key == 0 {
			break
		}
		if target.check.Load()^key == hash {
			return Key(key)
		}
	}
	key := uint64(keyOf(c.seed, word, language))
	target.key.Store(key)
	target.check.Store(hash ^ key)
	return Key(key)
}
