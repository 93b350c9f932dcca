package figure

import (
	"math"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// number reads a number in digits or words that starts at word n, with its
// scale. suffix holds the letters attached to digits, as in "3m" or "19th".
func (s *sentence) number(n int) (f Figure, suffix string, ok bool) {
	f = Figure{First: n, Last: n, Noun: -1, step: 1}
	switch w := s.meaning(n); {
	case s.isDigits(n):
		digits := s.Spelling(n)
		for s.isThousands(f.Last + 1) {
			f.Last++
			digits += s.Spelling(f.Last)
		}
		if f.Value, f.step, suffix, ok = readDigits(digits, s.Language.DecimalPoint); !ok {
			return f, "", false
		}
	case w.Role == lang.RoleValue:
		f.Value = w.Number
	case w.Role == lang.RoleScale && (s.role(n-1) == lang.RoleFiller || s.Language.PluralEnding == "") && !s.isPlural(n): // "a dozen"
		f.Value, f.step = w.Number, w.Number
		for at := n - 1; at >= n-3 && s.Joined(at+1); at-- { // "a quarter of a million"
			if part := s.meaning(at); part.Role == lang.RoleFraction {
				f.Value, f.step, f.First = part.Number*w.Number, w.Number/100, at
			} else if !s.At(at).Stop() {
				break
			}
		}
	default:
		return f, "", false
	}
	s.extend(&f)
	f.Start, f.End = s.Words[f.First].Start(), s.Words[f.Last].End()
	return f, suffix, true
}

// isThousands reports whether word n is the next group of "12 500".
func (s *sentence) isThousands(n int) bool {
	group, _, _ := strings.Cut(s.Spelling(n), ",")
	return !s.Language.DecimalPoint && s.isDigits(n) && len(group) == 3 && len(s.Spelling(n-1)) <= 3 && s.Joined(n) && s.Gap(n) != "-"
}

// extend takes in the words that continue a number: "twenty-five", "3.5
// million", "two hundred and six".
func (s *sentence) extend(f *Figure) {
	done, open := 0.0, f.Value // whole thousands and above, and the rest
	for s.Joined(f.Last + 1) {
		next := f.Last + 1
		if s.role(f.Last) == lang.RoleScale && s.role(next) == lang.RoleRange && s.role(next+1) == lang.RoleValue && s.role(next+2) != lang.RoleScale {
			next++
		}
		w, previous := s.meaning(next), s.meaning(f.Last)
		switch {
		case w.Role == lang.RoleScale && w.Number < 1000:
			open, f.step = open*w.Number, f.step*w.Number
		case w.Role == lang.RoleScale && open == 0:
			done, f.step = done*w.Number, f.step*w.Number
		case w.Role == lang.RoleScale:
			done, open, f.step = done+open*w.Number, 0, f.step*w.Number
		case w.Role == lang.RoleValue && !s.isDigits(f.First) && (previous.Role == lang.RoleScale || previous.Number >= 20 && w.Number < 10):
			open, f.step = open+w.Number, 1
		default:
			return
		}
		f.Last, f.Value = next, done+open
	}
}

// readDigits reads "1,200.5" with a decimal point, and "1.200,5" without.
// Either mark before other than three digits can only be a decimal one.
func readDigits(word string, decimalPoint bool) (value, step float64, suffix string, ok bool) {
	suffix = strings.TrimLeft(word, "0123456789.,")
	whole, decimals := word[:len(word)-len(suffix)], ""
	if at := strings.LastIndexAny(whole, ".,"); at >= 0 && ((whole[at] == '.') == decimalPoint || len(whole)-at != 4) {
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
