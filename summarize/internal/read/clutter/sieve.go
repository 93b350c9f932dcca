package clutter

import (
	"encoding/binary"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// sieve finds in one cheap pass whether a text holds any of a set of phrases, so
// that nearly all story sentences skip the full search for cues. It probes a
// Bloom filter with seven bytes of the text at every second byte. The filter
// holds the last two such windows of each phrase, so one of them is met. A
// phrase of under seven bytes is not sought.
type sieve struct {
	filter [1 << filterBits]uint64
	// phrases lists the phrases under their windows.
	phrases map[uint64][]sought
}

// sought is a phrase with the offset of one of its windows.
type sought struct {
	phrase string
	offset int
}

const (
	filterBits = 10
	// loadSize is a window and one more byte.
	loadSize = 8
	// smallLetters turns ASCII capitals to small letters, eight at a time.
	smallLetters = 0x2020202020202020
)

func load(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:loadSize])) | smallLetters }

// probe hashes a window, by Knuth's multiplicative method, to a word of the
// filter and two bits in it.
func probe(window uint64) (word, bits uint64) {
	h := window * 0x9e3779b97f4a7c15
	return h >> (64 - filterBits), 1<<(h>>40&63) | 1<<(h>>46&63)
}

// add takes a phrase as it is typed.
func (s *sieve) add(phrase string) {
	if s.phrases == nil {
		s.phrases = map[uint64][]sought{}
	}
	for i, form := range [...]string{phrase, norm.NFD.String(phrase), strings.ReplaceAll(phrase, "'", "’"), capitalise(phrase)} {
		if i > 0 && form == phrase || len(form)+1 < loadSize {
			continue
		}
		start := len(form) - loadSize
		tail := load((" " + form)[start+1:])
		for shift, window := range [...]uint64{tail << 8, tail &^ 0xff} {
			word, bits := probe(window)
			s.filter[word] |= bits
			s.phrases[window] = append(s.phrases[window], sought{form, start + shift})
		}
	}
}

// capitalise gives a capital to a phrase that starts outside ASCII.
func capitalise(phrase string) string {
	if phrase[0] < 0x80 {
		return phrase
	}
	return strings.ToUpper(phrase[:2]) + phrase[2:]
}

// holds reports whether text holds one of the phrases, spaced as they are.
func (s *sieve) holds(text string) bool {
	for i := 0; i+loadSize <= len(text); i += 2 {
		window := load(text[i:i+loadSize]) << 8
		if word, bits := probe(window); s.filter[word]&bits == bits && s.confirms(window, text, i) {
			return true
		}
	}
	// The loop cannot load the very last window.
	last := len(text) - loadSize
	return last >= 0 && s.confirms(load(text[last:])&^0xff, text, last+1)
}

// confirms reports whether the window at text[i] is part of a phrase.
func (s *sieve) confirms(window uint64, text string, i int) bool {
	if word, bits := probe(window); s.filter[word]&bits != bits {
		return false
	}
	for _, p := range s.phrases[window] {
		if start := i - p.offset; start >= 0 && start+len(p.phrase) <= len(text) && strings.EqualFold(text[start:start+len(p.phrase)], p.phrase) {
			return true
		}
	}
	return false
}

// holdsSpaced is holds for a text whose words may be parted by line ends,
// no-break spaces or double spaces.
func (s *sieve) holdsSpaced(text string, signs segment.Signs) bool {
	if s.holds(text) {
		return true
	}
	odd := signs&segment.OddSpace != 0 && (strings.IndexByte(text, '\n') >= 0 || strings.IndexByte(text, '\r') >= 0 || strings.IndexByte(text, 0xc2) >= 0)
	if i := strings.IndexByte(text, ' '); !odd && (i < 0 || !strings.HasPrefix(text[i:], "  ")) {
		return false
	}
	var buf [longestJudged]byte
	even := buf[:0]
	for word := range strings.FieldsSeq(text[:min(len(text), longestJudged-1)]) {
		even = append(append(even, word...), ' ')
	}
	return s.holds(string(even))
}
