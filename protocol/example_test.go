package protocol_test

import (
	"bytes"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// A demo is written and read as a stream of messages.
func Example() {
	var level protocol.Gamestate
	level.Apply(&protocol.ServerData{Player: 1, Title: "The Edge", Tick: protocol.ClassicTick})

	var file bytes.Buffer
	writer := protocol.NewDemoWriter(&file, &level)
	for frame := range int32(2) {
		rocket := sim.EntityState{Number: 9, Origin: mgl32.Vec3{65 * float32(frame), 0, 0}}
		_ = writer.Write(&protocol.Snapshot{Frame: frame + 1, Entities: []sim.EntityState{rocket}})
	}
	if err := writer.Close(); err != nil {
		fmt.Println(err)
	}

	reader := protocol.NewDemoReader(file.Bytes())
	for message, err := reader.Next(); err == nil; message, err = reader.Next() {
		switch m := message.(type) {
		case *protocol.ServerData:
			fmt.Println(m.Title)
		case *protocol.Snapshot:
			fmt.Println(m.Frame, m.Entity(9).Origin)
		}
	}
	// Output:
	// The Edge
	// 1 [0 0 0]
	// 2 [65 0 0]
}

func ExampleUserinfo() {
	info := protocol.Userinfo(`\name\Ranger`).With("skin", "male/grunt")
	fmt.Println(info, info.Get("name"))
	// Output: \name\Ranger\skin\male/grunt Ranger
}
