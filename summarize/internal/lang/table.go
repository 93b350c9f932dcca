package lang

import (
	"iter"
	"math/bits"
	"strings"
)

// Table maps words, in any letter case, to values. It is a map without the
// costs that matter when every sentence asks several times: a word is lowered
// and hashed eight letters at a time, and its 64-bit hash stands for it.
type Table[T any] struct {
	// slots has a length that is a power of two, and is at most half full.
	slots []slot[T]
	// filter has a byte for each slot, and in it a bit for each word whose search
	// starts there. It turns away most other words, and is small enough to stay cached.
	filter []uint8
	used   int
}

type slot[T any] struct {
	hash  uint64 // 0 in an empty slot
	value T
}

// NewTable returns an empty table.
func NewTable[T any]() *Table[T] { return tableFor[T](0) }

// tableFor returns a table that holds so many words before it grows.
func tableFor[T any](words int) *Table[T] {
	size := max(1<<bits.Len(uint(2*words)), 256)
	return &Table[T]{slots: make([]slot[T], size), filter: make([]uint8, size)}
}

// hashWord hashes a word as AppendLower spells it. The hash is never 0.
func hashWord(word string) uint64 {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	if len(word) > packed {
		return hashSpelt(word)
	}
	a, b := pack(word)
	if (a|b)&high != 0 {
		return hashSpelt(word)
	}
	// The sums set a byte's high bit from 'A' on, and past 'Z'.
	lower := func(x uint64) uint64 { return x | (x+(0x80-'A')*ones)&^(x+(0x7f-'Z')*ones)&high>>2 }
	return mix(lower(a), lower(b)) + uint64(len(word))<<1 | 1
}

func hashSpelt(word string) uint64 {
	var buf [2 * longestWord]byte
	lower, hash := AppendLower(buf[:0], word), uint64(0)
	for ; len(lower) > packed; lower = lower[packed:] {
		a, b := pack(lower[:packed])
		hash = mix(a^hash, b)
	}
	a, b := pack(lower)
	return mix(a^hash, b) + uint64(len(lower))<<1 | 1
}

// packed is the most bytes that pack takes.
const packed = 16

// pack returns all the bytes of a short word, some of them twice, so that there
// is no loop whose end the processor must guess. It is the way of wyhash.
func pack[S string | []byte](word S) (a, b uint64) {
	n := len(word)
	switch {
	case n >= 4:
		step := n >> 3 << 2
		return four(word) | four(word[step:])<<32, four(word[n-4:]) | four(word[n-4-step:])<<32
	case n > 0:
		return uint64(word[0]) | uint64(word[n>>1])<<8 | uint64(word[n-1])<<16, 0
	}
	return 0, 0
}

func four[S string | []byte](s S) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return high ^ low
}

// hashPair hashes two words in order, given the hash of the first.
func hashPair(first uint64, second string) uint64 { return mix(first, hashWord(second)) | 1 }

// hashEntry hashes a word of a list, or two that it joins with an underscore.
func hashEntry(entry string) uint64 {
	if first, second, pair := strings.Cut(entry, "_"); pair {
		return hashPair(hashWord(first), second)
	}
	return hashWord(entry)
}

// home returns where the search for a hash starts, and its bit in the filter.
func (t *Table[T]) home(hash uint64) (place uint64, bit uint8) {
	return hash >> 32 & uint64(len(t.filter)-1), 1 << (hash >> 29 & 7)
}

// find returns the slot of a hash, or the empty one that ends the search for it.
func (t *Table[T]) find(hash uint64) *slot[T] {
	for i, _ := t.home(hash); ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

// Add returns the place of a word's value, which holds until the next Add.
func (t *Table[T]) Add(word string) *T { return t.add(hashWord(word)) }

func (t *Table[T]) add(hash uint64) *T {
	if old := t.slots; 2*t.used >= len(old) {
		*t = *tableFor[T](t.used)
		for _, s := range old {
			if s.hash != 0 {
				*t.add(s.hash) = s.value
			}
		}
	}
	s := t.find(hash)
	if s.hash == 0 {
		place, bit := t.home(hash)
		t.filter[place] |= bit
		s.hash = hash
		t.used++
	}
	return &s.value
}

// Len counts the words.
func (t *Table[T]) Len() int { return t.used }

// Values yields the place of each word's value, in no order.
func (t *Table[T]) Values() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range t.slots {
			if s := &t.slots[i]; s.hash != 0 && !yield(&s.value) {
				return
			}
		}
	}
}

// Get returns a word's value, or the zero value.
func (t *Table[T]) Get(word string) (value T) {
	if len(word) > longestWord {
		return value
	}
	return t.get(hashWord(word))
}

func (t *Table[T]) get(hash uint64) (value T) {
	if place, bit := t.home(hash); t.filter[place]&bit == 0 {
		return value
	}
	return t.find(hash).value
}
