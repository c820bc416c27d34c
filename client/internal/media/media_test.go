package media

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

func TestNames(t *testing.T) {
	builtIn, err := asset.Open(asset.SearchPath{Fallback: builtin.FS()})
	if err != nil {
		t.Fatal(err)
	}
	wav, err := fs.ReadFile(builtIn, "sound/player/male/jump1.wav")
	if err != nil {
		t.Fatal(err)
	}
	var warnings []string
	store := New(asset.Stack(fstest.MapFS{
		"players/robot/jump1.wav": {Data: wav}, "sound/player/female/jump1.wav": {Data: wav}, "sound/bad.wav": {Data: wav[:9]},
		"players/male/tris.md2": {}, "players/male/weapon.md2": {},
	}, builtIn), Options{}, func(message string) { warnings = append(warnings, message) })

	for model, want := range map[string]string{
		"robot": "players/robot/jump1.wav", "female": "sound/player/female/jump1.wav", "ghost": "sound/player/male/jump1.wav",
	} {
		if got := store.Voice(model, "*jump1.wav"); got == nil || got.Name != want {
			t.Errorf("%s does not jump with %s", model, want)
		}
	}
	if store.Picture("i_health") == nil || store.Picture("i_health") != store.Picture("/pics/i_health.pcx") {
		t.Error("a picture's name and its path give different things")
	}
	const body, builtInWeapon = "players/male/tris.md2", "players/male/w_railgun.md2"
	if !store.Has(builtInWeapon) || store.Matches(builtInWeapon, body) || !store.Matches("players/male/weapon.md2", body) {
		t.Error("the game's own player would hold the wrong weapons")
	}
	allocations := allocs.Count(3, func() {
		if store.Picture("absent") != nil || store.Sound("bad.wav") != nil || store.Model("absent.md2") != nil {
			t.Error("something came of nothing")
		}
	})
	if allocations != 0 || len(warnings) != 3 {
		t.Errorf("asking again allocates %v times, and the warnings are %q", allocations, warnings)
	}
}
