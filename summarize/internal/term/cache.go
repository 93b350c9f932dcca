package term

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
)

// Key stands for a word: a hash of its stem above a few flags. The hash
// is seeded for each Cache, so only the equality of keys means anything.
type Key uint64

// The flags of a Key.
const (
	// Stop marks a function word.
	Stop Key = 1 << iota
	// Number marks a number, in digits or in words.
	Number
	// Weekday marks the name of a day.
	Weekday
	// Month marks the name of a month.
	Month
	// Casualty marks a word for being killed or injured.
	Casualty
	// Capital marks a use of the word that starts with a capital letter.
	Capital
	// Paused marks a use of the word that follows a comma, dash or the like.
	Paused
	// Speech marks a stop word like "said".
	Speech
	// Negation marks a word like "not".
	Negation
	flagBits = iota

	// Calendar marks either kind of date word.
	Calendar = Weekday | Month
)

// Stem drops the flags that differ between uses of one word.
func (k Key) Stem() Key { return k &^ (Capital | Paused) }

// longestStemmed is in bytes. Anything longer is not a word of a language.
const longestStemmed = 64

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

// Append adds the keys of a sentence's words to keys. It also returns the
// sentence's length in words.
func (c *Cache) Append(keys []Key, sentence string, language *lang.Language) ([]Key, int) {
	salt := maphash.String(c.seed, language.Code)
	mask := uint64(len(c.buckets) - 1)
	s := NewScanner(sentence)
	// Words are hashed a batch at a time and then looked up, so that the waits
	// for memory overlap.
	var batch [32]struct {
		hash       uint64
		start, end int32
		paused     Key
	}
	for n := len(batch); n == len(batch); {
		for n = 0; n < len(batch) && s.Next(); n++ {
			w := &batch[n]
			w.hash, w.start, w.end, w.paused = maphash.String(c.seed, sentence[s.Start:s.End])+salt, int32(s.Start), int32(s.End), 0
			if s.Pause {
				w.paused = Paused
			}
		}
		for i := range batch[:n] {
			w := &batch[i]
			bucket := &c.buckets[w.hash&mask]
			key := bucket[0].key.Load()
			if bucket[0].check.Load()^key != w.hash {
				key = c.miss(bucket, w.hash, sentence[w.start:w.end], language)
			}
			keys = append(keys, Key(key)|w.paused)
		}
	}
	return keys, s.Length()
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
	key := uint64(c.key(word, language))
	target.key.Store(key)
	target.check.Store(hash ^ key)
	return key
}

func (c *Cache) key(word string, language *lang.Language) Key {
	stem, flags := reduce(language.Fold(word), language)
	if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
		flags |= Capital
	}
	return Key(maphash.String(c.seed, stem))<<flagBits | flags
}

// reduce returns what a folded word is compared by, and its flags.
func reduce(folded string, language *lang.Language) (string, Key) {
	if folded == "" {
		return "", Stop
	}
	if folded[0] >= '0' && folded[0] <= '9' {
		return strings.TrimRight(strings.ReplaceAll(folded, ",", ""), "mp"), Number // "420m" is 420 million
	}
	var flags Key
	word := numeral.For(language.Code)[folded]
	switch word.Role {
	case numeral.Value:
		return word.Name, Number
	case numeral.Weekday:
		flags = Weekday
	case numeral.Negation:
		flags = Negation
	case numeral.Month:
		flags = Month
	case numeral.Casualty, numeral.Toll:
		flags = Casualty
	}
	if language.Stop(folded) {
		if word.Role == numeral.Speech {
			flags = Speech
		}
		return folded, flags | Stop
	}
	if len(folded) > longestStemmed {
		return folded, flags
	}
	return language.Stem(folded), flags
}
