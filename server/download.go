package server

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"time"

	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
)

// downloads sends clients the files that the operator allows.
type downloads struct {
	files fs.FS
	log   *slog.Logger
	vars  download.Variables
}

// An upload is a file that a client is fetching.
type upload struct {
	file       fs.File
	sent, size int64
	piece      []byte
}

func (c *client) endDownload() {
	if c.download != nil {
		_ = c.download.file.Close() // it was only read
		c.download = nil
	}
}

func (d *downloads) start(now time.Duration, c *client, name string, offset int) {
	if name == "http" { // Q2PRO's client only says that it uses the web server, and leaves if it is answered
		return
	}
	c.endDownload()
	var err error
	c.download, err = d.open(name, int64(offset))
	if err != nil {
		d.log.Debug("download refused", "address", c.address(), "file", name, "error", err)
		c.tell(&protocol.Download{Refused: true})
		return
	}
	d.log.Info("download", "address", c.address(), "file", name)
	const overhead = 16
	c.download.piece = make([]byte, min(c.channel.ReliableLimit()-overhead, c.dialect.DownloadBytes))
	d.sendPiece(now, c)
}

func (d *downloads) open(name string, offset int64) (*upload, error) {
	file, size, err := d.vars.Rules().Open(d.files, name)
	if err != nil {
		return nil, err
	}
	err = fs.ErrInvalid
	if offset >= 0 && offset <= size {
		err = skip(file, offset)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &upload{file: file, sent: offset, size: size}, nil
}

func skip(file fs.File, offset int64) (err error) {
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, file, offset)
	}
	return err
}

func (d *downloads) sendPiece(now time.Duration, c *client) {
	f := c.download
	if f == nil || c.forceReconnect(now) {
		return
	}
	piece := f.piece[:min(int64(len(f.piece)), f.size-f.sent)]
	if _, err := io.ReadFull(f.file, piece); err != nil {
		d.log.Warn("download failed", "address", c.address(), "error", err)
		c.tell(&protocol.Download{Refused: true})
		c.endDownload()
		return
	}
	percent := int64(100)
	f.sent += int64(len(piece))
	if f.sent < f.size {
		percent = f.sent * 100 / f.size
	} else {
		c.endDownload()
	}
	c.tell(&protocol.Download{Percent: uint8(percent), Data: piece})
}
