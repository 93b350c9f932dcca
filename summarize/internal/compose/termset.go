package compose

// termSet has a bit for each term t, and one for -1-t, which stands for its note.
type termSet []uint64

func (k *Composer) newTermSet() termSet { return make(termSet, k.Size()/32+1) }

func (s termSet) bit(t int32) (word *uint64, mask uint64) {
	n := uint32(t<<1 ^ t>>31)
	return &s[n/64], 1 << (n % 64)
}

func (s termSet) add(t int32) {
	word, mask := s.bit(t)
	*word |= mask
}

func (s termSet) has(t int32) bool {
	word, mask := s.bit(t)
	return *word&mask != 0
}
