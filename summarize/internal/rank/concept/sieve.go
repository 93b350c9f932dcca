package concept

// sieve is a Bloom filter with one hash. It turns away most of the pairs that no
// candidate holds, for far less than a look-up.
type sieve [1 << (sieveBits - 6)]uint64

const sieveBits = 18

func newSieve(keys []uint64) *sieve {
	s := &make([]sieve, 1)[0]
	for _, key := range keys {
		word, bit := place(key)
		s[word] |= bit
	}
	return s
}

func (s *sieve) mayHold(key uint64) bool {
	word, bit := place(key)
	return s[word]&bit != 0
}

func place(key uint64) (word, bit uint64) {
	hash := key * 0xff51afd7ed558ccd >> (64 - sieveBits)
	return hash / 64, 1 << (hash % 64)
}
