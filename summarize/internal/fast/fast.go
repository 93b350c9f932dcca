// Package fast approximates the logarithm and the exponential at a fraction of
// their cost. The exponent of a float is its binary logarithm, and a parabola
// gives the rest.
package fast

import "math"

const mantissa = 1 << 23

// Log is the natural logarithm to within 0.006. It is exact at 1.
func Log(x float32) float32 {
	bits := math.Float32bits(x)
	fraction := float32(bits&(mantissa-1)) / mantissa
	return (float32(int32(bits/mantissa)-127) + fraction*(1.3466-0.3466*fraction)) * math.Ln2
}

// Exp is the exponential to within 0.4%, for x from -80 to 80.
func Exp(x float32) float32 {
	power := x*math.Log2E + 127
	whole := uint32(power)
	fraction := power - float32(whole)
	return math.Float32frombits(whole*mantissa) * (1 + fraction*(0.6565+0.3435*fraction))
}
