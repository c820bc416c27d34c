//go:build cgo && !headless && !linux && !windows

package platform

import (
	"encoding/binary"
	"io"
	"time"

	"github.com/ebitengine/oto/v3"
)

// otoContext is the only one that oto allows a process, so its buffer cannot change.
var otoContext *oto.Context

// audioDevice is a player of oto's, which reads from a pipe.
type audioDevice struct {
	player *oto.Player
	pipe   *io.PipeWriter
	rate   int
	room   []float32
}

func openAudio(rate int, buffer time.Duration) (*audioDevice, error) {
	if otoContext == nil {
		opened, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: rate, ChannelCount: channels, BufferSize: buffer})
		if err != nil {
			return nil, err
		}
		<-ready
		otoContext = opened
	}
	if err := otoContext.Err(); err != nil {
		return nil, err
	}
	reader, writer := io.Pipe()
	d := &audioDevice{otoContext.NewPlayer(reader), writer, rate, make([]float32, int(buffer.Seconds()*float64(rate))*channels)}
	d.player.SetBufferSize(binary.Size(d.room))
	d.player.Play()
	return d, nil
}

func (d *audioDevice) wait() ([]float32, error) { return d.room, otoContext.Err() }

func (d *audioDevice) write(samples []float32) error {
	return binary.Write(d.pipe, binary.LittleEndian, samples)
}

func (d *audioDevice) close() { _ = d.pipe.Close() } // which ends the player
