package protocol_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func multiViewOf(blocks ...string) []byte {
	file := "MVD2"
	for _, block := range blocks {
		file += word(len(block)) + block
	}
	return []byte(file + "\x00\x00")
}

func sentTo(number byte, message protocol.Message) string {
	data := protocol.Classic.Append(nil, message)
	return string([]byte{9, byte(len(data)), number}) + string(data)
}

const (
	// Version 2010, with the dummy in slot 3 of 4.
	matchOpening = "\x04\x25\x00\x00\x00\xda\x07\x01\x00\x00\x00\x00\x03\x00" + "\x1e\x004\x00" + "\x20\x08"
	// Players 0 and 1 stand at X = 1 and 2, and the second looks down; entity 9 is gone, with frame 7.
	firstFrame = "\x00" + "\x00\x02\x00\x08\x00\x00\x00" + "\x01\x12\x00\x10\x00\x00\x00\x00\x20\x00\x40" + "\x03\x00\x00" + "\xff" +
		"\x10\x01\x01" + "\x10\x02\x02" + "\x50\x09\x07" + "\x00\x00"
	quietFrame = "\x06\x00\xff\x00\x00"
)

var duel = multiViewOf(
	matchOpening+firstFrame,
	sentTo(0, &protocol.ConfigString{Index: protocol.GeneralConfig(0), Value: "first's"})+
		sentTo(1, &protocol.ConfigString{Index: protocol.GeneralConfig(0), Value: "second's"})+
		sentTo(1, &protocol.CenterPrint{Text: "to second"})+sentTo(3, &protocol.Layout{Text: "scores"})+
		"\x06\x00\xff\x00\x09\x00\x00"+ // entity 9 returns
		"\x0c\x08\x05\x00\x03\x05"+hereBytes+"\x10\x00\x04\x11\x00"+"\x10\x00\x05\x29\x00"+"\x11\x02all\x00",
	"\x06\x00\x01\x00\x80\xff\x00\x00", // the second player leaves
	quietFrame,
)

// watch sums up what a player sees of the duel.
func watch(t *testing.T, reader *protocol.DemoReader) string {
	all, err := collect(reader.Next)
	must(t, err)
	var seen []string
	for _, message := range all[2:] {
		switch m := message.(type) {
		case *protocol.Snapshot:
			seen = append(seen, fmt.Sprintf("view %d at %v", m.Viewer, m.PlayerState.Motion.Position()[0]))
		case *protocol.ConfigString:
			seen = append(seen, m.Value)
		case *protocol.TempEntity:
			seen = append(seen, fmt.Sprint("effect ", m.Kind))
		case *protocol.Sound:
			seen = append(seen, fmt.Sprint("sound ", m.Index))
		default:
			seen = append(seen, fmt.Sprint(m))
		}
	}
	return strings.Join(seen, ", ")
}

func TestAMultiViewDemoShowsWhatOnePlayerWasSent(t *testing.T) {
	reader := protocol.NewDemoReader(duel)
	const common = "&{scores}, effect 5, sound 4, &{2 all}, view 1 at 1, "
	if got, want := watch(t, reader), "view 1 at 1, first's, view 1 at 1, "+common+"view 1 at 1"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	reader.Follow(2)
	reader.Rewind()
	if got, want := watch(t, reader), "view 2 at 2, second's, &{to second}, view 2 at 2, "+common+"first's, view 1 at 1"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := reader.Players(); !slices.Equal(got, []sim.EntityID{1}) {
		t.Errorf("players %v are left", got)
	}
}

func TestAMultiViewDemosEntitiesFollowTheirPlayersAndRememberTheirFields(t *testing.T) {
	all, err := collect(protocol.NewDemoReader(duel).Next)
	must(t, err)
	first, last := all[2].(*protocol.Snapshot), all[len(all)-1].(*protocol.Snapshot)
	if second := first.Entity(2); second.Origin != (mgl32.Vec3{2, 0, 0}) || second.Angles != (mgl32.Vec3{15, 90, 0}) {
		t.Errorf("the second player is %+v", second)
	}
	if first.Entity(9) != nil || last.Entity(9).Frame != 7 || last.Frame != 4 {
		t.Errorf("from %+v to %+v", first, last)
	}
}

func TestDamagedMultiViewDemosAreExplained(t *testing.T) {
	for want, file := range map[string][]byte{
		"does not start with a level":   multiViewOf(quietFrame),
		"version 2014, is not supporte": multiViewOf(strings.Replace(matchOpening, "\xda\x07", "\xde\x07", 1) + firstFrame),
		"player 4 is over the limit":    multiViewOf(matchOpening + "\x00\x04\x00\x00\xff\x00\x00"),
		"no such message":               multiViewOf(matchOpening+firstFrame, "\x02"),
		"ends early":                    multiViewOf(matchOpening+firstFrame, "\x08\x02\x00\x0fa"),
	} {
		if _, err := collect(protocol.NewDemoReader(file).Next); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for size := len("MVD2"); size < len(duel); size++ {
		if _, err := collect(protocol.NewDemoReader(duel[:size]).Next); !errors.Is(err, protocol.ErrCutShort) {
			t.Errorf("cut at %d: %v", size, err)
		}
	}
}
