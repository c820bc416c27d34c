package protocol

import (
	"encoding/binary"
	"io"
	"time"

	"github.com/q2vk/q2vk/sim"
)

// maxDeferred bounds the messages that wait for a snapshot, which a server may never send.
const maxDeferred = 1024

// DemoWriter writes a protocol 34 demo, which any Quake 2 engine plays, from the
// messages of a connection in any encoding. One with Q2PRO's extended limits is
// written in that engine's form of it.
//
// Some engines play one block every tenth of a second, so a block holds one snapshot
// and what follows it, and effects that do not fit are left out.
type DemoWriter struct {
	w   io.Writer
	err error

	version   Version
	blockSize int
	gamestate Gamestate
	encoder   *SnapshotEncoder // nil until the level's first snapshot
	snapshot  Snapshot
	events    []sim.EntityEvent // of snapshots that fell between two of the demo's

	block    []byte
	deferred [][]byte // messages that must not be lost, for the next block
	encoded  []byte
}

// NewDemoWriter starts a demo, anywhere in a level.
func NewDemoWriter(w io.Writer, gamestate *Gamestate) *DemoWriter {
	d := &DemoWriter{w: w}
	d.gamestate.Apply(&gamestate.ServerData)
	for _, message := range gamestate.Messages(0) {
		d.gamestate.Apply(message)
	}
	return d
}

// Write adds a message, unless it only concerns the connection. It returns the first
// error that writing has met.
func (d *DemoWriter) Write(message Message) error {
	d.gamestate.Apply(message)
	switch m := message.(type) {
	case *ServerData, *TickRate:
		d.encoder = nil
	case *Snapshot:
		d.writeSnapshot(m)
	case *ConfigString, *Print, *CenterPrint, *Layout, *Inventory:
		if d.encoder != nil && (len(d.deferred) > 0 || !d.add(message)) {
			d.deferred = append(d.deferred, d.version.Append(nil, message))
		}
		if len(d.deferred) >= maxDeferred {
			d.startBlock()
		}
	case *MuzzleFlash, *MonsterFlash, *TempEntity, *Sound:
		if d.encoder != nil {
			d.add(message)
		}
	}
	return d.err
}

// Close ends the demo. It does not close the writer.
func (d *DemoWriter) Close() error {
	if d.encoder == nil {
		d.writeGamestate()
	}
	d.startBlock()
	d.flush()
	d.writeWord(demoEnd)
	return d.err
}

// add puts a message in the block, if there is room.
func (d *DemoWriter) add(message Message) bool {
	d.encoded = d.version.Append(d.encoded[:0], message)
	fits := len(d.block)+len(d.encoded) <= d.blockSize
	if fits {
		d.block = append(d.block, d.encoded...)
	}
	return fits
}

// spill puts a message in the block, or else in a new one.
func (d *DemoWriter) spill(encoded []byte) {
	if len(d.block)+len(encoded) > d.blockSize {
		d.flush()
	}
	d.block = append(d.block, encoded...)
}

func (d *DemoWriter) startBlock() {
	d.flush()
	for _, encoded := range d.deferred {
		d.spill(encoded)
	}
	d.deferred = nil
}

func (d *DemoWriter) writeGamestate() {
	d.startBlock()
	d.flush()
	opening := d.gamestate.ServerData
	recorded := opening.Version.dialect().Recorded
	d.version, d.blockSize = Version(recorded.ID), recorded.Framing.Server.Payload
	opening.Demo = true
	d.spill(d.version.Append(nil, &opening))
	for _, message := range d.gamestate.Messages(0) {
		d.encoded = d.version.Append(d.encoded[:0], message)
		d.spill(d.encoded)
	}
	d.spill(d.version.Append(nil, &StuffText{Text: "precache\n"})) // other engines load the level on this
	d.encoder = NewSnapshotEncoder(d.version, &d.gamestate)
	d.events = extend(d.events[:0], int(recorded.Entities))
}

func (d *DemoWriter) writeSnapshot(snapshot *Snapshot) {
	if d.encoder == nil {
		d.writeGamestate()
	}
	for i := range snapshot.Entities {
		if entity := &snapshot.Entities[i]; int(entity.Number) < len(d.events) {
			d.events[entity.Number] = max(d.events[entity.Number], entity.Event) // the later kinds matter more
		}
	}
	last := d.encoder.Last()
	frame := int32(time.Duration(snapshot.Frame) * d.gamestate.ServerData.Tick / ClassicTick)
	if frame <= last.Frame {
		return
	}
	d.snapshot.CopyFrom(snapshot)
	d.snapshot.Frame, d.snapshot.Suppressed = frame, 0
	for i := range d.snapshot.Entities {
		if entity := &d.snapshot.Entities[i]; int(entity.Number) < len(d.events) {
			d.stretchTick(entity, last.Entity(entity.Number))
		}
	}
	clear(d.events)
	if viewer := d.snapshot.Entity(snapshot.Viewer); viewer != nil && viewer.Number != d.gamestate.ServerData.Player {
		viewer.Models = [4]sim.ModelIndex{} // a demo cannot say that the eye is inside it
	}

	d.startBlock()
	if len(d.block) > d.blockSize-minSnapshotRoom {
		d.flush()
	}
	d.block = d.encoder.Append(d.block, &d.snapshot, d.blockSize-len(d.block))
	d.encoder.Acknowledge(frame)
}

// stretchTick makes an entity tell of the time since the demo's previous snapshot.
func (d *DemoWriter) stretchTick(entity, previous *sim.EntityState) {
	entity.Event = d.events[entity.Number]
	switch {
	case entity.Render&sim.RenderBeam != 0:
	case entity.Event >= sim.EventPlayerTeleport:
		entity.OldOrigin = entity.Origin
	case previous != nil && previous.Models == entity.Models:
		entity.OldOrigin = previous.Origin
	}
}

func (d *DemoWriter) flush() {
	if len(d.block) == 0 {
		return
	}
	d.writeWord(uint32(len(d.block)))
	if d.err == nil {
		_, d.err = d.w.Write(d.block)
	}
	d.block = d.block[:0]
}

func (d *DemoWriter) writeWord(word uint32) {
	if d.err == nil {
		_, d.err = d.w.Write(binary.LittleEndian.AppendUint32(nil, word))
	}
}
