package clutter

import "golang.org/x/text/unicode/norm"

// sieve tells in one cheap pass that a text holds none of a set of phrases, so
// that nearly all story sentences skip the search for cues. It is a Bloom filter
// with one hash over the last eight bytes of each phrase; it may err only
// towards "maybe". A phrase shorter than that, with its spaces, is not sought.
type sieve [1 << sieveBits / 64]uint64

const (
	sieveBits = 18
	sieveSpan = 8
)

// plainByte turns ASCII capitals to small letters and all else in ASCII but
// digits to a space.
var plainByte = func() (table [256]byte) {
	for i := range table {
		switch c := byte(i); {
		case 'A' <= c && c <= 'Z':
			table[i] = c + 'a' - 'A'
		case 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c >= 0x80:
			table[i] = c
		default:
			table[i] = ' '
		}
	}
	return table
}()

// slot is Knuth's multiplicative hash.
func slot(window uint64) uint64 { return window * 0x9e3779b97f4a7c15 >> (64 - sieveBits) }

// add takes a phrase as cue spells it.
func (s *sieve) add(phrase string) {
	for _, form := range [...]string{" " + phrase, " " + norm.NFD.String(phrase)} {
		if len(form) < sieveSpan {
			continue
		}
		var window uint64
		for i := range len(form) {
			window = window<<8 | uint64(form[i])
		}
		s[slot(window)/64] |= 1 << (slot(window) % 64)
	}
}

func (s *sieve) has(window uint64) bool { return s[slot(window)/64]&(1<<(slot(window)%64)) != 0 }

// mayHold reports whether text may hold one of the phrases.
func (s *sieve) mayHold(text string) bool {
	const twoSpaces = ' '<<8 | ' '
	window := uint64(' ')
	for i := range len(text) {
		next := window<<8 | uint64(plainByte[text[i]])
		if uint16(next) != twoSpaces {
			window = next
		}
		if s.has(window) {
			return true
		}
	}
	return s.has(window<<8 | ' ')
}
