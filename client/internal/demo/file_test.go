package demo_test

import (
	"bytes"
	"errors"
	"reflect"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/client/internal/demo"
	"github.com/q2vk/q2vk/protocol"
)

func TestANameFindsADemoOfEitherKind(t *testing.T) {
	files := fstest.MapFS{"demos/a.dm2.gz": {}, "demos/a.mvd2": {}, "demos/b.mvd2.gz": {}, "demos/v1.2.dm2": {}, "demos/odd.bin": {}}
	for name, want := range map[string]string{
		"a": "a.dm2.gz", "a.mvd2": "a.mvd2", "demos/b": "b.mvd2.gz", "b.mvd2": "b.mvd2.gz", "v1.2": "v1.2.dm2", "odd.bin": "odd.bin",
		"b.dm2": "b.dm2", "absent": "absent.dm2",
	} {
		if got := demo.Find(files, name); got != "demos/"+want {
			t.Errorf("%s finds %s, want %s", name, got, want)
		}
	}
}

func TestASummaryNamesTheMapsAndThePlayer(t *testing.T) {
	var file bytes.Buffer
	var errs []error
	writer := protocol.NewDemoWriter(&file, new(protocol.Gamestate))
	for _, level := range []string{"one", "two", "one"} {
		for _, message := range []protocol.Message{
			&protocol.ServerData{Player: 2, Tick: protocol.ClassicTick},
			&protocol.ConfigString{Index: protocol.ConfigLevelName, Value: "Level " + level},
			&protocol.ConfigString{Index: protocol.ConfigMap, Value: "maps/" + level + ".bsp"},
			&protocol.ConfigString{Index: protocol.PlayerConfig(1), Value: `Ann\female/athena`},
			&protocol.Snapshot{Frame: 1}, &protocol.Snapshot{Frame: 2},
		} {
			errs = append(errs, writer.Write(message))
		}
	}
	errs = append(errs, writer.Close())
	got, err := demo.Summarize(fstest.MapFS{"a": {Data: file.Bytes()}}, "a")
	want := demo.Summary{Length: time.Second / 2, Title: "Level one", Maps: []string{"one", "two"}, Players: []string{"Ann"}}
	if err := errors.Join(append(errs, err)...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
