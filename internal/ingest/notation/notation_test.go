package notation

import (
	"strings"
	"testing"
)

func TestNotation(t *testing.T) {
	for name, test := range map[string]struct{ got, want string }{
		"a power":               {Raised('0', "−12 "), "⁻¹² "},
		"a list of notes":       {Raised('.', "1,3–5"), "¹,³⁻⁵"},
		"a letter":              {Raised('0', "n"), "ⁿ"},
		"an ordinal":            {Raised('4', "th"), "th"},
		"a decimal power":       {Raised('0', "2.5"), "^2.5"},
		"a sum in capitals":     {Raised('2', "N+1"), "^(N+1)"},
		"a bracketed note":      {Raised('2', "[3]"), "[3]"},
		"a sign":                {Raised('e', "®"), "®"},
		"a subscript":           {Lowered("2"), "₂"},
		"small print":           {Lowered("Prices hold until 4 March 2025."), "Prices hold until 4 March 2025."},
		"the Symbol font":       {strings.Map(Symbol, "m-W~\uF0A3\uF0B0\uF0B1\uF0B4\uF0BB\uF0D6\uF0E5\uF0F2"), "µ−Ω∼≤°±×≈√∑∫"},
		"letters outside it":    {strings.Map(Symbol, "≤\n"), "≤\n"},
		"a figure and a figure": {Apart('2', "1/3"), " "},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %q, want %q", name, test.got, test.want)
		}
	}
}
