package clutter

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// sieve rules out in one cheap pass that a text holds any of a set of phrases, so that most
// story sentences skip the search for cues. That saves a fifteenth of a summary's time.
//
// It probes a Bloom filter with seven bytes of the text at every second byte. The filter holds the
// last two such windows of each phrase, so one of them is met. A shorter phrase is not sought.
type sieve struct {
	filter [1 << 10]uint64
	// phrases lists them under their windows.
	phrases map[uint64][]string
}

// loadSize is a window and one more byte.
const loadSize = 8

// load also turns ASCII capitals to small letters.
func load(s string) uint64 {
	return binary.LittleEndian.Uint64([]byte(s[:loadSize])) | 0x2020202020202020
}

// probe hashes a window, by Knuth's multiplicative method, to a word of the filter and two bits in it.
func (s *sieve) probe(window uint64) (word *uint64, bits uint64) {
	h := window * 0x9e3779b97f4a7c15
	return &s.filter[h>>54], 1<<(h>>40&63) | 1<<(h>>46&63)
}

// ends reports whether one of the phrases that have a window ends at an offset of a text.
func (s *sieve) ends(window uint64, text string, end int) bool {
	return slices.ContainsFunc(s.phrases[window], func(phrase string) bool {
		return len(phrase) <= end && end <= len(text) && strings.EqualFold(text[end-len(phrase):end], phrase)
	})
}

// add takes a phrase as it is typed.
func (s *sieve) add(phrase string) {
	_, size := utf8.DecodeRuneInString(phrase)
	for _, form := range [...]string{phrase, norm.NFD.String(phrase), strings.ReplaceAll(phrase, "'", "’"), strings.ToUpper(phrase[:size]) + phrase[size:]} {
		if len(form)+1 < loadSize {
			continue
		}
		tail := load((" " + form)[len(form)+1-loadSize:])
		for _, window := range [...]uint64{tail << 8, tail &^ 0xff} {
			word, bits := s.probe(window)
			*word, s.phrases[window] = *word|bits, append(s.phrases[window], form)
		}
	}
}

// mayHold is false if a text has none of the phrases. It cannot tell for one with unusual spaces.
func (s *sieve) mayHold(text string) bool {
	for rest := text; len(rest) >= loadSize; rest = rest[2:] {
		window, end := load(rest)<<8, len(text)-len(rest)+loadSize
		if word, bits := s.probe(window); *word&bits == bits && (s.ends(window, text, end-1) || s.ends(window, text, end)) {
			return true
		}
	}
	_, afterWord, _ := strings.Cut(text, " ")
	unusual := strings.HasPrefix(afterWord, " ") || strings.Contains(text, "\n") || strings.Contains(text, "\r") || strings.Contains(text, "\u00a0")
	return unusual || len(text) < loadSize || s.ends(load(text[len(text)-loadSize:])&^0xff, text, len(text))
}
