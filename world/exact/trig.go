package exact

import "math"

// Taylor series in x², highest power first. They are summed in float64 over a narrow
// range, so the error is far below what the final rounding to float32 keeps.
var (
	sinSeries = [...]float64{
		-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
		-1.0 / 5040, 1.0 / 120, -1.0 / 6, 1,
	}
	cosSeries = [...]float64{
		1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
		1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1,
	}
	atanSeries = [...]float64{
		1.0 / 25, -1.0 / 23, 1.0 / 21, -1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13,
		-1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1,
	}
)

func sum(series []float64, x float64) float64 {
	square := x * x
	total := series[0]
	for _, term := range series[1:] {
		total = float64(total*square) + term
	}
	return total
}

// Sincos returns the sine and cosine of an angle in radians.
func Sincos(radians float32) (sin, cos float32) {
	// A quarter turn in two parts. The first has 32 bits, so that its multiples
	// are exact up to maxAngle.
	const (
		quarterHigh = 0x1.921fb544p0
		quarterLow  = math.Pi/2 - quarterHigh
		maxAngle    = 1 << 20
	)
	if radians == 0 {
		return radians, 1
	}
	x := float64(radians)
	if math.Abs(x) > maxAngle {
		x = math.Mod(x, 2*math.Pi)
	}
	quarters := math.RoundToEven(x * (2 / math.Pi))
	x = x - float64(quarters*quarterHigh) - float64(quarters*quarterLow)
	sin, cos = float32(x*sum(sinSeries[:], x)), float32(sum(cosSeries[:], x))
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Sin returns the sine of an angle in radians.
func Sin(radians float32) float32 {
	sin, _ := Sincos(radians)
	return sin
}

// Cos returns the cosine of an angle in radians.
func Cos(radians float32) float32 {
	_, cos := Sincos(radians)
	return cos
}

// Atan2 returns the angle of the point (x, y) in radians, from -π to π. That of
// (0, 0) is 0.
func Atan2(y, x float32) float32 {
	across, along := math.Abs(float64(y)), math.Abs(float64(x))
	var angle float64
	switch {
	case across == 0:
	case across <= along:
		angle = atanToOne(across / along)
	default:
		angle = math.Pi/2 - atanToOne(along/across)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// atanToOne returns the arc tangent of a slope from 0 to 1.
func atanToOne(slope float64) float64 {
	var base float64
	if slope > math.Sqrt2-1 {
		base, slope = math.Pi/4, (slope-1)/(slope+1)
	}
	return base + float64(slope*sum(atanSeries[:], slope))
}
