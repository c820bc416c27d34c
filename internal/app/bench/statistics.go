package bench

import (
	"math"
	"slices"
	"time"
)

// Summary describes a set of measurements.
type Summary struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// Summarize uses nearest-rank percentiles, so each is a value that was measured.
func Summarize(values []float64) Summary {
	if len(values) == 0 {
		return Summary{}
	}
	sorted := slices.Sorted(slices.Values(values))
	percentile := func(percent int) float64 { return sorted[(percent*len(sorted)+99)/100-1] }
	return Summary{mean(sorted), percentile(50), percentile(95), percentile(99), percentile(100)}
}

// meanOfWorst is the mean of the largest one in so many of the sorted values.
func meanOfWorst(sorted []float64, oneIn int) float64 {
	return mean(sorted[len(sorted)-(len(sorted)+oneIn-1)/oneIn:])
}

// Percentile is the time that a share of the frames stay within.
type Percentile struct {
	Percent float64 `json:"percent"`
	MS      float64 `json:"ms"`
}

// percentiles goes as far into the tail as there are values to tell apart.
func percentiles(sorted []float64) (curve []Percentile) {
	const whole = 10_000
	for _, share := range []int{0, 1000, 2500, 5000, 6500, 7500, 8500, 9000, 9500, 9700, 9800, 9900, 9950, 9980, 9990, 9995, 9999} {
		if len(sorted)*(whole-share) >= whole {
			curve = append(curve, Percentile{float64(share) / 100, sorted[max((share*len(sorted)+whole-1)/whole-1, 0)]})
		}
	}
	return curve
}

func geometricMean(values []float64) float64 {
	logarithms := make([]float64, len(values))
	for i, value := range values {
		logarithms[i] = math.Log(value)
	}
	return math.Exp(mean(logarithms))
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return ratio(sum, float64(len(values)))
}

// variance is that of a sample, and zero for fewer than two values.
func variance(values []float64) float64 {
	centre, sum := mean(values), 0.0
	for _, value := range values {
		sum += (value - centre) * (value - centre)
	}
	return ratio(sum, float64(len(values)-1))
}

// margin is how far apart the means of two samples must be to differ with 95%
// confidence, by Welch's test. Each sample needs two values or more.
func margin(a, b []float64) float64 {
	errorA, errorB := variance(a)/float64(len(a)), variance(b)/float64(len(b))
	freedom := ratio((errorA+errorB)*(errorA+errorB), errorA*errorA/float64(len(a)-1)+errorB*errorB/float64(len(b)-1))
	studentT := [...]float64{12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.20, 2.18, 2.16, 2.14, 2.13}
	return studentT[max(1, min(int(freedom), len(studentT)))-1] * math.Sqrt(errorA+errorB)
}

// ratio is a division that gives zero, which JSON can hold, where there is no answer.
func ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
