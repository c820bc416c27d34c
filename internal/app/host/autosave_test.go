package host

import (
	"bytes"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/protocol/savefile"
)

func readAutosave(t *testing.T, h *Host) *savefile.File {
	t.Helper()
	path, err := savefile.Path(h.config.Home, "autosave")
	if err != nil {
		t.Fatal(err)
	}
	file, err := savefile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAnAutosaveGainsAThumbnailAndKeepsItsState(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena")
	execute(t, h, "map arena")
	before := readAutosave(t, h)
	pass(h, time.Second)
	after := readAutosave(t, h)
	if len(before.Thumbnail) > 0 || len(after.Thumbnail) == 0 {
		t.Errorf("the thumbnail had %d bytes, and then %d", len(before.Thumbnail), len(after.Thumbnail))
	}
	if after.Header != before.Header || !bytes.Equal(after.State, before.State) {
		t.Error("the saved game has changed")
	}
}

func TestTheThumbnailLeavesALaterSaveInTheSlotAlone(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena")
	execute(t, h, "map arena")
	pass(h, 300*time.Millisecond)
	execute(t, h, "save AutoSave")
	pass(h, time.Second)
	if readAutosave(t, h).Opening {
		t.Error("the level's start was written over the player's save")
	}
}
