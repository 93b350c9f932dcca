package fast

import (
	"math"
	"testing"
)

func TestErrorsAreWithinTheirBounds(t *testing.T) {
	for x := -80.0; x <= 80; x += 0.01 {
		exact := math.Exp(x)
		if got := float64(Exp(float32(x))); math.Abs(got/exact-1) > 0.004 {
			t.Fatalf("Exp(%g) = %g, want %g", x, got, exact)
		}
		if got := float64(Log(float32(exact))); math.Abs(got-x) > 0.006 {
			t.Fatalf("Log(%g) = %g, want %g", exact, got, x)
		}
	}
}
