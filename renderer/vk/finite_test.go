//go:build cgo

package vk_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

func inBothDeferredLooks(t *testing.T, test func(*testing.T, renderer.Settings)) {
	t.Run("enhanced", func(t *testing.T) { test(t, renderer.Settings{Look: renderer.Enhanced}) })
	t.Run("traced", func(t *testing.T) {
		needRayQueries(t)
		test(t, traced)
	})
}

func TestOneFrameOfBadLightDoesNotStayInHistory(t *testing.T) {
	nan := float32(math.NaN())
	spoilers := map[string]func(*renderer.Scene){
		"an infinite style": func(s *renderer.Scene) { s.Styles[0] = float32(math.Inf(1)) },
		"NaN on a model": func(s *renderer.Scene) {
			s.Entities = slices.Clone(s.Entities)
			s.Entities[0].Light = mgl32.Vec3{nan, nan, nan}
		},
	}
	inBothDeferredLooks(t, func(t *testing.T, settings renderer.Settings) {
		r := open(t, 32, 32, settings)
		for name, spoil := range spoilers {
			s := lampLitWall(t, mgl32.Vec3{60, 0, 0}, 0)
			s.Entities = []renderer.Entity{{Model: plate(stripes(grey(120))), Origin: mgl32.Vec3{150, 0, 0}, Scale: 8, Alpha: 1, Light: mgl32.Vec3{0.5, 0.5, 0.5}}}
			before, spoilt := settled(t, r, s, trailFrames), *s.Scene
			spoil(&spoilt)
			picture(t, r, &spoilt)
			after := settled(t, r, s, 40)
			if was, is := meanOf(before, before.Rect), meanOf(after, after.Rect); math.Abs(is-was) > 0.05*was {
				t.Errorf("after %s the view goes from %.1f to %.1f", name, was, is)
			}
		}
	})
}

func TestALightTooBrightForHalfFloatsIsWhite(t *testing.T) {
	inBothDeferredLooks(t, func(t *testing.T, settings renderer.Settings) {
		r, s := open(t, enhancedSide, enhancedSide, settings), lampLitWall(t, mgl32.Vec3{60, 80, 20}, 0)
		lit, unlit := squareAround(mgl32.Vec3{backWall, 0, 0}, 20), squareAround(mgl32.Vec3{backWall, 170, 170}, 20)
		before := picture(t, r, s.Scene)
		for _, brightness := range []float32{1e5, 1e30} {
			s.Lights = []renderer.Light{{Origin: mgl32.Vec3{backWall - 20, 0, 0}, Radius: 150, Color: mgl32.Vec3{1, 1, 1}.Mul(brightness)}}
			drawn := settled(t, r, s, 2)
			if under, away, was := meanOf(drawn, lit), meanOf(drawn, unlit), meanOf(before, unlit); under < 250 || away < 0.9*was {
				t.Errorf("at %g the wall is %.0f under the light, and goes from %.0f to %.0f away from it", brightness, under, was, away)
			}
		}
	})
}
