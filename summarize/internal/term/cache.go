package term

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// Cache remembers the keys of words, because stemming costs about a hundred
// times a look-up. Its size is fixed, and it is safe for concurrent use.
type Cache struct {
	seed    maphash.Seed
	secret  uint64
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
	return &Cache{seed: maphash.MakeSeed(), secret: rand.Uint64(), buckets: make([]bucket, 1<<bits.Len(uint(max(words-1, 0)/len(bucket{}))))}
}

// Append adds a sentence's words to words. It also returns the sentence's
// length as [Count] gives it.
func (c *Cache) Append(words []Word, sentence string, language *lang.Language) ([]Word, int) {
	first := len(words)
	words, length := c.Split(words, sentence, language)
	c.Reduce(words[first:], sentence, language)
	return words, length
}

// Split is the first half of Append. Until Reduce, each key holds a hash of the
// word's spelling, but for its bit of Paused.
func (c *Cache) Split(words []Word, sentence string, language *lang.Language) ([]Word, int) {
	salt := maphash.String(c.seed, language.Code)
	s := scanner{text: sentence}
	for {
		// Most words are a space and a few ASCII letters, with a space after them.
		for s.pos+1+shortWord <= len(sentence) && sentence[s.pos] == ' ' {
			start := s.pos + 1
			a, b := eight(sentence[start:]), eight(sentence[start+8:])
			size := letters(a)
			size += letters(b) & -(size >> 3) // if all eight were letters
			if size == 0 || size == shortWord || sentence[start+size] != ' ' {
				break
			}
			s.pos, s.gaps = start+size, s.gaps+1
			words = append(words, Word{c.hash(a, b, size, salt) &^ Key(Paused), int32(start), int32(s.pos)})
		}
		if !s.next() {
			return words, s.length()
		}
		var hash Key
		if word := sentence[s.start:s.end]; len(word) <= shortWord {
			var padded [shortWord]byte
			copy(padded[:], word)
			hash = c.hash(binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:]), len(word), salt)
		} else {
			hash = Key(maphash.String(c.seed, word) + salt)
		}
		words = append(words, Word{hash&^Key(Paused) | Key(s.pause), int32(s.start), int32(s.end)})
	}
}

// shortWord is the most bytes that are hashed as two numbers.
const shortWord = 16

// hash mixes the first size bytes of a and b with two secrets, as wyhash does.
func (c *Cache) hash(a, b uint64, size int, salt uint64) Key {
	keep := &masks[size]
	high, low := bits.Mul64(a&keep[0]^salt, b&keep[1]^c.secret)
	high, low = bits.Mul64(high^c.secret, low^salt)
	return Key(high ^ low)
}

// masks keeps so many bytes of two numbers.
var masks = func() (all [shortWord + 1][2]uint64) {
	for size := range all {
		all[size] = [2]uint64{1<<(8*size) - 1, 1<<(8*max(size-8, 0)) - 1}
	}
	return all
}()

func (c *Cache) bucketOf(w *Word) *bucket {
	return &c.buckets[uint64(w.Key)>>RoleBits&uint64(len(c.buckets)-1)]
}

// Prefetch brings what Reduce needs for some words into the processor's cache.
// Given many sentences' words at once, it lets the waits for memory overlap.
func (c *Cache) Prefetch(words []Word) {
	for i := range words {
		c.bucketOf(&words[i])[0].key.Load()
	}
}

// Reduce gives their keys to the words that Split found in a sentence.
func (c *Cache) Reduce(words []Word, sentence string, language *lang.Language) {
	for i := range words {
		w := &words[i]
		hash, bucket := uint64(w.Key&^Key(Paused)), c.bucketOf(w)
		key := bucket[0].key.Load()
		if bucket[0].check.Load()^key != hash {
			key = c.miss(bucket, hash, sentence[w.Start:w.End], language)
		}
		w.Key = Key(key) | w.Key&Key(Paused)
	}
}

// miss tries the bucket's other slots, then stems. All but the last slot keep
// their first word for good: frequent words come early, and a flood of rare
// ones cannot push them out.
func (c *Cache) miss(b *bucket, hash uint64, word string, language *lang.Language) uint64 {
	var target *slot
	for i := range b {
		target = &b[i]
		key := target.key.Load()
		if key == 0 {
			break
		}
		if target.check.Load()^key == hash {
			return key
		}
	}
	key := uint64(keyOf(c.seed, word, language))
	target.key.Store(key)
	target.check.Store(hash ^ key)
	return key
}
