package monster

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

func TestTablesHangTogether(t *testing.T) {
	for class, k := range bestiary {
		played := map[moveName]bool{}
		k.eachAction(func(a action) {
			switch a := a.(type) {
			case play:
				played[moveName(a)] = true
			case shot:
				if a.muzzle.Offset() == (mgl32.Vec3{}) {
					t.Errorf("%s fires from muzzle %d, which has no place", class, a.muzzle)
				}
			}
		})
		if want, got := slices.Sorted(maps.Keys(k.moves)), slices.Sorted(maps.Keys(played)); !slices.Equal(got, want) {
			t.Errorf("%s has the moves %q and plays %q", class, want, got)
		}
		for name, move := range k.moves {
			length := int(move.frames.last) - int(move.frames.first) + 1
			if length < 1 || len(move.steps) > length || len(move.cues) > length || int(move.locked.last) >= length {
				t.Errorf("%s: %q has more steps or cues than its %d frames", class, name, length)
			}
			descend(all(move.cues), func(a action) {
				if place, ok := a.(skipTo); ok && int(place) >= length {
					t.Errorf("%s: %q skips past its end", class, name)
				}
			})
		}
	}
}

// Each move must also keep within one of the model's animations, which catches a span that is a frame out.
func TestFramesAndFilesAreThoseOfTheDemo(t *testing.T) {
	files, err := asset.Open(asset.SearchPath{Dirs: []string{filepath.Join(testenv.Data(t, "demo"), "baseq2")}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	library := asset.NewLibrary(files, asset.Options{})
	for _, k := range []species{lightGuard, shotgunGuard, machinegunGuard, infantry, gunner, berserk, flyer, parasite, tank, tankCommander, turretDriver, actor} {
		model, err := library.Model(k.modelFile())
		if err != nil {
			t.Fatal(err)
		}
		if k.class != actor.class && int(classes.Skin(k.class))+1 >= len(model.Meshes[0].Skins) {
			t.Errorf("%s needs skin %d of %d", k.class, classes.Skin(k.class)+1, len(model.Meshes[0].Skins))
		}
		for name, move := range k.moves {
			if int(move.frames.last) >= len(model.Frames) {
				t.Errorf("%s: %q ends on frame %d of %d", k.class, name, move.frames.last, len(model.Frames))
				continue
			}
			first, last := model.Frames[move.frames.first].Name, model.Frames[move.frames.last].Name
			if animationOf(first) != animationOf(last) {
				t.Errorf("%s: %q runs from %s to %s", k.class, name, first, last)
			}
		}
		for _, name := range bestiary[k.class].files {
			if strings.HasSuffix(name, ".wav") {
				name = "sound/" + name
			}
			if _, err := fs.Stat(files, name); name != "" && err != nil {
				t.Errorf("%s: %v", k.class, err)
			}
		}
	}
}

// animationOf strips the count from a frame's name: "pain302" is of "pain3", and "run4" of "run".
func animationOf(frame string) string {
	for range 2 {
		if last := len(frame) - 1; frame[last] >= '0' && frame[last] <= '9' {
			frame = frame[:last]
		}
	}
	return frame
}
