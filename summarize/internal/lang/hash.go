package lang

import "math/bits"

// hashWord hashes a word as AppendLower spells it. Every word that is read is looked up, and
// lowering it into a map's key takes three times as long: a twentieth of a summary's time.
func hashWord(word string) uint64 {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	if len(word) <= packed {
		if a, b := pack(word); (a|b)&high == 0 {
			// The sums set a byte's high bit from 'A' on, and past 'Z'.
			lower := func(x uint64) uint64 { return x | (x+(0x80-'A')*ones)&^(x+(0x7f-'Z')*ones)&high>>2 }
			return mix(lower(a), lower(b)) + uint64(len(word))
		}
	}
	lower, hash := AppendLower(make([]byte, 0, 2*longestEntry), word), uint64(0)
	for ; len(lower) > packed; lower = lower[packed:] {
		a, b := pack(lower[:packed])
		hash = mix(a^hash, b)
	}
	a, b := pack(lower)
	return mix(a^hash, b) + uint64(len(lower))
}

// packed is the most bytes that pack takes.
const packed = 16

// pack returns all the bytes of a short word, some of them twice, as wyhash does.
func pack[S string | []byte](word S) (a, b uint64) {
	four := func(s S) uint64 { return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24) }
	switch n := len(word); {
	case n >= 4:
		step := n >> 3 << 2
		return four(word) | four(word[step:])<<32, four(word[n-4:]) | four(word[n-4-step:])<<32
	case n > 0:
		return uint64(word[0]) | uint64(word[n>>1])<<8 | uint64(word[n-1])<<16, 0
	}
	return 0, 0
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return high ^ low
}
