package mixer

import (
	"io"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/sim"
)

var ears = Listener{Entity: 1, Right: mgl32.Vec3{0, -1, 0}, Volume: 1, Music: 1}

// level is a sound whose every sample is a quarter of full scale.
func level(rate, frames int) *asset.Sound {
	s := &asset.Sound{Rate: rate, Channels: 1, Samples: make([]int16, frames), LoopStart: -1}
	for i := range s.Samples {
		s.Samples[i] = 8192
	}
	return s
}

func listening() *Mixer {
	m := &Mixer{}
	m.Update(ears, nil, nil)
	return m
}

func mix(m *Mixer, frames int) []float32 {
	out := make([]float32, 2*frames)
	m.Mix(out)
	return out
}

func wantLast(t *testing.T, out []float32, left, right float32) {
	t.Helper()
	got := out[len(out)-2:]
	if math.Abs(float64(got[0]-left)) > 1e-4 || math.Abs(float64(got[1]-right)) > 1e-4 {
		t.Errorf("last frame is %v, want [%v %v]", got, left, right)
	}
}

func TestPlaceAndDistance(t *testing.T) {
	for name, c := range map[string]struct {
		cue         Cue
		left, right float32
	}{
		"right":        {Cue{Origin: mgl32.Vec3{0, -50, 0}, Falloff: Normal}, 0, 0.25},
		"left":         {Cue{Origin: mgl32.Vec3{0, 50, 0}, Falloff: Normal}, 0.25, 0},
		"ahead":        {Cue{Origin: mgl32.Vec3{80, 0, 0}, Falloff: Normal}, 0.125, 0.125},
		"half way out": {Cue{Origin: mgl32.Vec3{0, -1080, 0}, Falloff: Normal}, 0, 0.125},
		"idle":         {Cue{Origin: mgl32.Vec3{0, -580, 0}, Falloff: FalloffOf(2)}, 0, 0.125},
		"static":       {Cue{Origin: mgl32.Vec3{0, -180, 0}, Falloff: FalloffOf(3)}, 0, 0.175},
		"too far":      {Cue{Origin: mgl32.Vec3{2100, 0, 0}, Falloff: Normal}, 0, 0},
		"everywhere":   {Cue{Origin: mgl32.Vec3{0, 9000, 0}}, 0.25, 0.25},
		"one's own":    {Cue{Entity: 1, Origin: mgl32.Vec3{0, 500, 0}, Falloff: Normal}, 0.25, 0.25},
	} {
		t.Run(name, func(t *testing.T) {
			m := listening()
			c.cue.Sound, c.cue.Volume = level(22050, 1000), 1
			m.Play(c.cue)
			wantLast(t, mix(m, 100), c.left, c.right)
		})
	}
}

type placed map[sim.EntityID]mgl32.Vec3

func (p placed) Locate(id sim.EntityID) (mgl32.Vec3, bool) { at, ok := p[id]; return at, ok }

func TestSoundFollowsItsEntityWithoutAClick(t *testing.T) {
	m := listening()
	m.Play(Cue{Sound: level(Rate, Rate), Entity: 5, Follow: true, Origin: mgl32.Vec3{0, 50, 0}, Volume: 1, Falloff: Normal})
	out := mix(m, 10)
	m.Update(ears, placed{5: {0, -50, 0}}, nil)
	out = append(out, mix(m, 1000)...)
	wantLast(t, out, 0, 0.25)
	for i := 2; i < len(out); i++ {
		if jump := math.Abs(float64(out[i] - out[i-2])); jump > 0.002 {
			t.Fatalf("sample %d jumps by %v", i, jump)
		}
	}
}

func TestChannelsCutAndAutoAdds(t *testing.T) {
	for channel, want := range map[Channel]float32{Weapon: 0.25, Auto: 0.5} {
		m := listening()
		cue := Cue{Sound: level(Rate, Rate), Entity: 1, Channel: channel, Volume: 1}
		m.Play(cue)
		mix(m, 10)
		m.Play(cue)
		wantLast(t, mix(m, 1000), want, want)
	}
}

func TestDelayedSoundCutsItsChannelWhenItStarts(t *testing.T) {
	m := listening()
	m.Play(Cue{Sound: level(Rate, Rate), Entity: 1, Channel: Weapon, Volume: 1})
	m.Play(Cue{Sound: level(Rate, Rate), Entity: 1, Channel: Weapon, Volume: 0.5, Delay: 50 * time.Millisecond})
	wantLast(t, mix(m, Rate/20), 0.25, 0.25)
	wantLast(t, mix(m, 1000), 0.125, 0.125)
}

func TestResamplingKeepsLengthAndPitch(t *testing.T) {
	for _, rate := range []int{8000, 11025, 22050, 48000, 64000} {
		tone := level(rate, rate/2)
		for i := range tone.Samples {
			tone.Samples[i] = int16(8192 * math.Sin(2*math.Pi*440*float64(i)/float64(rate)))
		}
		m := listening()
		m.Play(Cue{Sound: tone, Volume: 1})
		out := mix(m, Rate)
		for frame := range Rate/2 - 8 {
			if want := 0.25 * math.Sin(2*math.Pi*440*float64(frame)/Rate); math.Abs(float64(out[2*frame])-want) > 0.005 {
				t.Fatalf("%d Hz: frame %d is %v, want %v", rate, frame, out[2*frame], want)
			}
		}
		wantLast(t, out[:Rate+8], 0, 0)
	}
}

func TestLoops(t *testing.T) {
	m, hum := listening(), level(11025, 100)
	right := Loop{hum, mgl32.Vec3{0, -50, 0}}
	m.Update(ears, nil, []Loop{right})
	wantLast(t, mix(m, 5000), 0, 0.25)
	m.Update(ears, nil, []Loop{right, right, right, {hum, mgl32.Vec3{0, 180, 0}}})
	wantLast(t, mix(m, 5000), 0.175, 0.25)
	m.Update(ears, nil, nil)
	wantLast(t, mix(m, 500), 0, 0)
}

func TestCueLoopRepeatsOnlyItsTail(t *testing.T) {
	m := listening()
	m.Play(Cue{Sound: &asset.Sound{Rate: Rate, Channels: 2, Samples: []int16{1, 1, 4096, 0, 0, 8192}, LoopStart: 1}, Volume: 1})
	wantLast(t, mix(m, 1000), 0.125, 0)
	wantLast(t, mix(m, 1), 0, 0.25)
	m.Stop()
	wantLast(t, mix(m, 1), 0, 0)
}

type constantStream struct{ frames int }

func (*constantStream) Rate() int     { return 22050 }
func (*constantStream) Channels() int { return 2 }
func (s *constantStream) Read(samples []float32) (n int, err error) {
	for ; s.frames > 0 && n < len(samples); s.frames, n = s.frames-1, n+2 {
		samples[n], samples[n+1] = 0.5, -0.25
	}
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

func TestMusic(t *testing.T) {
	m, quiet := &Mixer{}, ears
	quiet.Music = 0.5
	m.Update(quiet, nil, nil)
	m.SetMusic(&constantStream{frames: 22050})
	wantLast(t, mix(m, Rate-4), 0.25, -0.125)
	wantLast(t, mix(m, 8), 0, 0)
}

func TestAnyCuesStayInRangeAndAllocateNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, out := listening(), make([]float32, 301)
		for range rapid.IntRange(1, 150).Draw(t, "cues") {
			m.Play(Cue{
				Sound: &asset.Sound{
					Rate: rapid.IntRange(0, 96000).Draw(t, "rate"), Channels: rapid.IntRange(1, 2).Draw(t, "channels"),
					Samples: rapid.SliceOfN(rapid.Int16(), 0, 9).Draw(t, "samples"), LoopStart: rapid.IntRange(-1, 9).Draw(t, "loop"),
				},
				Channel: Channel(rapid.IntRange(0, 2).Draw(t, "channel")), Volume: 1,
			})
		}
		if allocations := allocs.Count(1, func() { m.Mix(out) }); allocations != 0 {
			t.Fatalf("Mix allocated %v times", allocations)
		}
		for _, sample := range out {
			if !(sample >= -1 && sample <= 1) {
				t.Fatalf("sample %v is out of range", sample)
			}
		}
	})
}
