package asset_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/mdltest"
)

func TestSequencesThatAreLeftOutGiveOneWarning(t *testing.T) {
	const sequencesAt, first, size, still, tenASecond = 164, 356, 176, 16, 0x41200000
	whole := mdltest.HalfLife()
	lift := whole[first:][:size]
	apart, long := sample.Patch(lift, 156, 1), sample.Patch(sample.Patch(lift, 56, 2048), 32, tenASecond)
	long = sample.Patch(long, 124, still)
	for want, sequences := range map[string][][]byte{
		"": {lift},
		"a.mdl: 2 of its 3 sequences are left out: its file a01.mdl is missing":                              {apart, lift, apart},
		"a.mdl: 1 of its 3 sequences are left out: it has room for 4096 frames":                              {long, long, lift},
		"a.mdl: 2 of its 4 sequences are left out: its file a01.mdl is missing; it has room for 4096 frames": {apart, long, long, lift},
	} {
		file := sample.Patch(sample.Patch(whole, sequencesAt, int32(len(sequences))), sequencesAt+4, int32(len(whole)))
		l, warnings := library(asset.Options{}, map[string][]byte{"a.mdl": slices.Concat(file, slices.Concat(sequences...))})
		if _, err := l.Model("a.mdl"); err != nil || strings.Join(*warnings, "\n") != want {
			t.Errorf("got %v and %q, want %q", err, *warnings, want)
		}
	}
}
