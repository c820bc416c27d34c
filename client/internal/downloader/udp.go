package downloader

import (
	"bytes"
	"fmt"
	"time"

	"github.com/q2vk/q2vk/protocol"
)

// udpPatience is how long the game server may take over a piece.
const udpPatience = 15 * time.Second

func (d *Downloader) queueForUDP(j *job) {
	if j.optional {
		delete(d.queued, j.name) // the map may yet turn out to need it
	} else if !d.udpSilent && (!d.skipped || j.name == d.mapName()) {
		j.received, j.size = 0, 0
		d.udpQueue = append(d.udpQueue, j)
	}
}

func (d *Downloader) startUDP() {
	for d.udpActive == nil && len(d.udpQueue) > 0 {
		j := d.udpQueue[0]
		d.udpQueue = d.udpQueue[1:]
		if d.stillLacks(j) {
			d.udpActive, d.udpContent = j, nil
			d.askServer("download " + j.name)
		}
	}
}

func (d *Downloader) askServer(command string) {
	d.udpAskedAt = d.now
	d.Send(command)
}

// abandonUDP asks for no other file, since a late piece would be taken for part of that.
func (d *Downloader) abandonUDP() {
	d.tell("The server does not answer the request for " + d.udpActive.name + ", and is asked for no more.")
	d.udpSilent, d.udpQueue, d.udpActive, d.udpContent = true, nil, nil, nil
	d.proceed()
}

// ReceivePiece takes the server's answer to "download" or "nextdl".
func (d *Downloader) ReceivePiece(piece *protocol.Download) {
	j := d.udpActive
	if j == nil {
		return
	}
	if piece.Refused {
		d.udpActive = nil
		if len(j.alternatives) > 0 {
			d.queue(&job{name: j.alternatives[0], kind: dataFile, alternatives: j.alternatives[1:]})
		}
		d.proceed()
		return
	}
	d.udpContent = append(d.udpContent, piece.Data...)
	d.meter.note(j, int64(len(d.udpContent)))
	d.count(j, int64(len(piece.Data)))
	switch {
	case d.err != nil:
	case j.received > protocol.MaxDownload:
		d.fail(j, fmt.Errorf("the limit is %d MiB for a file", protocol.MaxDownload>>20))
	case piece.Percent < 100:
		j.estimateSize(int64(piece.Percent))
		d.askServer("nextdl")
	default:
		d.finishUDP(j)
	}
}

// estimateSize goes by the server's percentage, since the size itself is never sent. That
// is rounded down, so each piece gives an upper bound, and the least is the best.
func (j *job) estimateSize(percent int64) {
	if percent == 0 {
		return
	}
	if bound := j.received * 100 / percent; j.size < j.received || bound < j.size {
		j.size = bound
	}
}

func (d *Downloader) finishUDP(j *job) {
	var err error
	if j.name == d.suspectMap {
		err = d.repairMap(j, d.udpContent)
	} else {
		err = d.store(j, d.udpContent)
	}
	if err != nil {
		d.fail(j, err)
	}
	d.udpActive, d.udpContent = nil, nil
	d.proceed()
}

func (d *Downloader) store(j *job, content []byte) error {
	_, err := d.Folder.Store(j.name, bytes.NewReader(content))
	if err == nil {
		d.noteStored(j)
	}
	return err
}
