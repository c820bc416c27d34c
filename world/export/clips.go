package export

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

const framesPerSecond = 10

// playerClips names the lines of a Quake 3 player's animation.cfg, in order.
var playerClips = strings.Fields(`death1 dead1 death2 dead2 death3 dead3
	gesture attack attack2 drop raise stand stand2
	walk_crouched walk run back swim jump land jump_back land_back idle idle_crouched turn`)

// The first lines that are for the upper half alone, and for the lower.
const firstTorsoClip, firstLegsClip = 6, 13

// clipsOf returns the animations of a model with several frames.
func clipsOf(model *asset.Model, assets fs.FS) []scene.Clip {
	half, _, _ := strings.Cut(stem(path.Base(model.Name)), "_")
	if half == "upper" || half == "lower" {
		config, _ := fs.ReadFile(assets, path.Join(path.Dir(model.Name), "animation.cfg")) // without it, frames' names must do
		if clips := configuredClips(string(config), half == "lower", len(model.Frames)); len(clips) > 0 {
			return clips
		}
	}
	return namedClips(model.Frames)
}

// configuredClips reads lines of "first count looping rate", and passes over any others.
func configuredClips(config string, legs bool, frames int) []scene.Clip {
	var clips []scene.Clip
	for line := range strings.Lines(config) {
		var first, count, looping int16
		var rate float32
		if _, err := fmt.Sscan(line, &first, &count, &looping, &rate); err == nil && len(clips) < len(playerClips) {
			if usable := rate >= 1 && rate <= 1000; !usable {
				rate = framesPerSecond
			}
			clips = append(clips, scene.Clip{Name: playerClips[len(clips)], First: int(first), Count: int(count), Rate: rate})
		}
	}
	switch {
	case len(clips) < len(playerClips):
		return nil
	case legs: // their frames are numbered as though the torso's came first
		skipped := clips[firstLegsClip].First - clips[firstTorsoClip].First
		clips = slices.Delete(clips, firstTorsoClip, firstLegsClip)
		for i := firstTorsoClip; i < len(clips); i++ {
			clips[i].First -= skipped
		}
	default:
		clips = clips[:firstLegsClip]
	}
	return slices.DeleteFunc(clips, func(c scene.Clip) bool { return c.First < 0 || c.Count < 1 || c.First+c.Count > frames })
}

// namedClips groups frames whose names count upward. The frames "pain101" to "pain104" and
// "pain201" to "pain210" become the clips "pain1" and "pain2".
func namedClips(frames []asset.Frame) (clips []scene.Clip) {
	var words []string // that the frames of each clip begin with
	last := 0
	for i, frame := range frames {
		word := strings.TrimRight(frame.Name, "0123456789")
		digits := frame.Name[len(word):]
		number, _ := strconv.Atoi(digits) // none is 0
		const longestGap = 10             // a few frames may have been cut out
		if n := len(clips); n > 0 && word == words[n-1] && number >= last && number <= last+longestGap {
			clips[n-1].Count++
		} else {
			name := strings.TrimRight(word, "_-. ") + strings.TrimLeft(digits[:max(len(digits)-2, 0)], "0")
			clips, words = append(clips, scene.Clip{Name: name, First: i, Count: 1, Rate: framesPerSecond}), append(words, word)
		}
		last = number
	}
	// Names that follow no pattern say nothing, so play all the frames.
	if !slices.ContainsFunc(clips, func(c scene.Clip) bool { return c.Count > 1 }) {
		return []scene.Clip{{Name: "all", Count: len(frames), Rate: framesPerSecond}}
	}
	names := files.Names{}
	for i := range clips {
		clips[i].Name = names.Unique(text.FromLine(cmp.Or(clips[i].Name, "frames")))
	}
	return clips
}
