package clutter

import (
	"encoding/binary"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// sieve tells in one cheap pass that a text holds none of a set of phrases, so
// that nearly all story sentences skip the search for cues. It is a Bloom filter.
// Each phrase gives it a sample of eight bytes, as two windows of
// seven; the text is then probed at every second byte. A phrase shorter than a
// sample is not sought.
type sieve [1 << sieveBits]uint64

const (
	sieveBits  = 10
	sampleSize = 8
	// smallLetters turns ASCII capitals to small letters, eight at a time.
	smallLetters = 0x2020202020202020
)

// probe hashes the low seven bytes of window, by Knuth's multiplicative method,
// to a word of the sieve and two bits in it.
func probe(window uint64) (word, bits uint64) {
	h := (window | smallLetters) << 8 * 0x9e3779b97f4a7c15
	return h >> (64 - sieveBits), 1<<(h>>40&63) | 1<<(h>>46&63)
}

// add takes a phrase as it is typed.
func (s *sieve) add(phrase string) {
	for _, form := range [...]string{phrase, norm.NFD.String(phrase), strings.ReplaceAll(phrase, "'", "’")} {
		form = " " + form
		if len(form) < sampleSize {
			continue
		}
		// A sample across two words is rarer in a story than one within a word.
		start := len(form) - sampleSize
		if gap := strings.LastIndexByte(form, ' '); gap > 0 {
			start = min(start, max(1, gap-sampleSize/2))
		}
		sample := load(form[start:])
		for _, window := range [...]uint64{sample, sample >> 8} {
			word, bits := probe(window)
			s[word] |= bits
		}
	}
}

func load(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:sampleSize])) }

func (s *sieve) has(window uint64) bool {
	word, bits := probe(window)
	return s[word]&bits == bits
}

// mayHold reports whether text may hold one of the phrases. It errs only
// towards yes.
func (s *sieve) mayHold(text string) bool {
	if len(text) < sampleSize {
		return false
	}
	last := load(text[len(text)-sampleSize:])
	if s.has(last) || s.has(last>>8) {
		return true
	}
	for i := 0; i+sampleSize <= len(text); i += 2 {
		if s.has(load(text[i : i+sampleSize])) {
			return true
		}
	}
	return false
}

// mayHoldSpaced is mayHold for a text whose words may be parted by line ends,
// no-break spaces or double spaces.
func (s *sieve) mayHoldSpaced(text string) bool {
	if s.mayHold(text) {
		return true
	}
	odd := strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 || strings.IndexByte(text, 0xa0) >= 0
	if i := strings.IndexByte(text, ' '); !odd && (i < 0 || !strings.HasPrefix(text[i:], "  ")) {
		return false
	}
	var buf [longestJudged + 8]byte
	return s.mayHold(string(appendWords(buf[:0], text[:min(len(text), longestJudged)])))
}
