package figure

import (
	"math"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/numeral"
)

// number reads a number in digits or words that starts at word n, with its
// scale. suffix holds the letters attached to digits, as in "3m" or "19th".
func (s *sentence) number(n int) (f Figure, suffix string, ok bool) {
	f = Figure{first: n, last: n, noun: -1, step: 1}
	switch w := s.at(n); {
	case s.isDigits(n):
		digits := s.spelling(n)
		for s.isThousands(f.last + 1) {
			f.last++
			digits += s.spelling(f.last)
		}
		if f.value, f.step, suffix, ok = readDigits(digits, s.english); !ok {
			return f, "", false
		}
	case w.Role == numeral.Value:
		f.value = w.Number
	case w.Role == numeral.Scale && (s.at(n-1).Role == numeral.Filler || !s.english) && !strings.HasSuffix(s.spelling(n), "s"): // "a dozen"
		f.value, f.step = w.Number, w.Number
	default:
		return f, "", false
	}
	s.extend(&f)
	f.Start, f.End = s.words[f.first].start, s.words[f.last].end
	return f, suffix, true
}

// isThousands reports whether word n is the next group of "12 500".
func (s *sentence) isThousands(n int) bool {
	group, _, _ := strings.Cut(s.spelling(n), ",")
	return !s.english && s.isDigits(n) && len(group) == 3 && len(s.spelling(n-1)) <= 3 && s.joined(n) && s.gap(n) != "-"
}

// extend takes in the words that continue a number: "twenty-five", "3.5
// million", "two hundred and six".
func (s *sentence) extend(f *Figure) {
	done, open := 0.0, f.value // whole thousands and above, and the rest
	for s.joined(f.last + 1) {
		next := f.last + 1
		if s.at(f.last).Role == numeral.Scale && s.at(next).Role == numeral.Range && s.at(next+1).Role == numeral.Value && s.at(next+2).Role != numeral.Scale {
			next++
		}
		w, previous := s.at(next), s.at(f.last)
		switch {
		case w.Role == numeral.Scale && w.Number < 1000:
			open, f.step = open*w.Number, f.step*w.Number
		case w.Role == numeral.Scale && open == 0:
			done, f.step = done*w.Number, f.step*w.Number
		case w.Role == numeral.Scale:
			done, open, f.step = done+open*w.Number, 0, f.step*w.Number
		case w.Role == numeral.Value && !s.isDigits(f.first) && (previous.Role == numeral.Scale || previous.Number >= 20 && w.Number < 10):
			open, f.step = open+w.Number, 1
		default:
			return
		}
		f.last, f.value = next, done+open
	}
}

// readDigits reads "1,200.5" in English and "1.200,5" in other languages.
// Either mark before other than three digits can only be a decimal one.
func readDigits(word string, english bool) (value, step float64, suffix string, ok bool) {
	suffix = strings.TrimLeft(word, "0123456789.,")
	whole, decimals := word[:len(word)-len(suffix)], ""
	if at := strings.LastIndexAny(whole, ".,"); at >= 0 && ((whole[at] == '.') == english || len(whole)-at != 4) {
		if whole, decimals = whole[:at], whole[at:]; strings.Contains(whole, decimals[:1]) {
			return 0, 0, "", false // a version, or a date in digits
		}
		decimals = decimals[1:]
	}
	whole = strings.ReplaceAll(strings.ReplaceAll(whole, ",", ""), ".", "")
	const mostDigits = 18
	value, err := strconv.ParseFloat(whole+"."+decimals, 64)
	return value, math.Pow10(-len(decimals)), strings.ToLower(suffix), err == nil && len(whole)+len(decimals) <= mostDigits
}
