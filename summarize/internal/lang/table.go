package lang

import "unicode/utf8"

// table maps words, in any letter case, to sets of bits. It is a map without
// the costs that matter when every sentence asks several times: a word is
// lowered and hashed in one pass, and its 64-bit hash stands for it.
type table [tableSize]struct {
	hash uint64
	bits uint32
}

// tableSize is a power of two, about twice the entries of the largest list.
const tableSize = 2048

// The parameters of the FNV-1a hash.
const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

// hashWord extends hash h with word as AppendLower spells it.
func hashWord(h uint64, word string) uint64 {
	from := h
	for i := range len(word) {
		c := word[i]
		if c >= utf8.RuneSelf {
			return hashSpelt(from, word)
		}
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		h = (h ^ uint64(c)) * hashPrime
	}
	return h
}

func hashSpelt(h uint64, word string) uint64 {
	var buf [2 * longestWord]byte
	for _, c := range AppendLower(buf[:0], word) {
		h = (h ^ uint64(c)) * hashPrime
	}
	return h
}

// slot returns the index of the entry for a hash, or of the empty one that ends
// the search for it.
func (t *table) slot(hash uint64) uint64 {
	i := (hash ^ hash>>32) % tableSize
	for t[i].hash != hash && t[i].bits != 0 {
		i = (i + 1) % tableSize
	}
	return i
}

func (t *table) add(word string, bits uint32) {
	hash := hashWord(hashStart, word)
	entry := &t[t.slot(hash)]
	entry.hash, entry.bits = hash, entry.bits|bits
}

func (t *table) get(word string) uint32 {
	if len(word) > longestWord {
		return 0
	}
	return t[t.slot(hashWord(hashStart, word))].bits
}
