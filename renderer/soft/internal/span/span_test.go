package span

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomPixels(random *rand.Rand, count int) []uint32 {
	pixels := make([]uint32, count, Padded(count))
	for i := range pixels {
		pixels[i] = random.Uint32()
	}
	return pixels
}

// randomNumber is mostly within a reach of 0, and sometimes absurd.
func randomNumber(random *rand.Rand, reach float32) float32 {
	if random.IntN(40) == 0 {
		return float32([]float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, -1e12, 1e-40, 0}[random.IntN(7)])
	}
	return (2*random.Float32() - 1) * reach
}

func randomRamp(random *rand.Rand, reach float32) Ramp {
	return Ramp{randomNumber(random, reach), randomNumber(random, reach/50)}
}

func randomImage(random *rand.Rand) Image {
	m := Image{Width: 1 + random.IntN(70), Height: 1 + random.IntN(70)}
	m.Stride = m.Width + random.IntN(3)
	m.Texels = randomPixels(random, m.Height*m.Stride+m.Width+1)
	return m
}

// everyLoop runs them all, and returns what each gave.
func everyLoop(l Loops, random *rand.Rand) map[string][]uint32 {
	count, results := 1+random.IntN(Longest)>>random.IntN(6), map[string][]uint32{}
	sampler := NewSampler(randomImage(random), Addressing(random.IntN(3)), random.IntN(2) == 0)
	results["Sample"] = randomPixels(random, count)
	l.Sample(results["Sample"], &sampler, &Ray{randomRamp(random, 3), randomRamp(random, 3), randomRamp(random, 2), random.Float32()})

	var shaded, unpacked, light Light
	l.Shade(&shaded, count, &[3]Ramp{randomRamp(random, 2), randomRamp(random, 2), randomRamp(random, 2)})
	l.Unpack(&unpacked, randomPixels(random, count))
	l.Between(&light, &shaded, &unpacked, count, random.Float32())
	l.AddPointLight(&light, count, &PointLight{
		[3]Ramp{randomRamp(random, 99), randomRamp(random, 99), randomRamp(random, 99)}, randomRamp(random, 2), randomRamp(random, 2),
		200, [3]float32{0.01, -0.002, randomNumber(random, 0.01)},
	})
	results["Illuminate"] = randomPixels(random, count)
	l.Illuminate(results["Illuminate"], &light, []float32{1, 64}[random.IntN(2)], []float32{1, 1.35}[random.IntN(2)])

	results["Mix"] = randomPixels(random, count)
	l.Mix(results["Mix"], randomPixels(random, count), randomRamp(random, 1))

	// The target is longer than the run, and must keep the rest.
	to := Target{randomPixels(random, count+Lanes), make([]float32, count+Lanes, Padded(count+Lanes))}
	l.Interpolate(to.Depths, randomRamp(random, 1))
	l.Cover(to, randomPixels(random, count), randomRamp(random, 1), uint8(random.Uint32()))
	results["Cover"] = slices.Clone(to.Pixels)
	l.Over(to, randomPixels(random, count), randomRamp(random, 1), random.Uint32N(Opaque+1))
	results["Over"] = slices.Clone(to.Pixels)
	l.Add(to, randomPixels(random, count), randomRamp(random, 1), random.Uint32N(Opaque+1))
	results["Add"] = to.Pixels
	return results
}

func TestTheVectorLoopsGiveThePixelsOfPlainGo(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(5000) {
		got := everyLoop(Fastest(), rand.New(rand.NewPCG(seed, 0)))
		for name, want := range everyLoop(Loops{}, rand.New(rand.NewPCG(seed, 0))) {
			if !slices.Equal(got[name], want) {
				t.Fatalf("seed %d: %s gives\n%08x, and in plain Go\n%08x", seed, name, got[name], want)
			}
		}
	}
}

func TestSampling(t *testing.T) {
	// Texels of 0 and 200, with the copies that repeating needs, read at every half texel from -0.25 texels on.
	m := Image{Texels: []uint32{0, 200, 0, 0, 200, 0}, Width: 2, Height: 1, Stride: 3}
	ray := Ray{U: Ramp{-0.25, 0.5}, V: Ramp{1, 0}, W: Ramp{2, 0}}
	for _, test := range []struct {
		addressing Addressing
		bilinear   bool
		want       []uint32
	}{
		{Repeat, false, []uint32{200, 0, 0, 200, 200, 0}},
		{Repeat, true, []uint32{150, 50, 50, 150, 150, 50}},
		{Clamp, false, []uint32{0, 0, 0, 200, 200, 200}},
		{Clamp, true, []uint32{0, 0, 50, 150, 197, 197}}, // the last of 64 steps is never taken
	} {
		sampler, got := NewSampler(m, test.addressing, test.bilinear), make([]uint32, 6, Lanes)
		Fastest().Sample(got, &sampler, &ray)
		if !slices.Equal(got, test.want) {
			t.Errorf("addressing %d, bilinear %v: %d, want %d", test.addressing, test.bilinear, got, test.want)
		}
	}
}

func TestSwayIsASine(t *testing.T) {
	for u := float32(-3); u < 3; u += 0.01 {
		if got, want := float64(sway(u*whole, whole/4))/whole, math.Cos(8*float64(u))/16; math.Abs(got-want) > 0.002/16 {
			t.Fatalf("at %g it is %g, want %g", u, got, want)
		}
	}
}

func BenchmarkSample(b *testing.B) {
	m := Image{Texels: make([]uint32, 65*65), Width: 64, Height: 64, Stride: 65}
	pixels := make([]uint32, 128)
	for _, l := range []Loops{Fastest(), {}} {
		for _, filter := range []string{"nearest", "bilinear"} {
			sampler := NewSampler(m, Repeat, filter == "bilinear")
			b.Run(l.String()+"/"+filter, func(b *testing.B) {
				for b.Loop() {
					l.Sample(pixels, &sampler, &Ray{U: Ramp{0, 0.01}, V: Ramp{0, 0.003}, W: Ramp{1, 0.001}})
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(pixels)), "ns/pixel")
			})
		}
	}
}
