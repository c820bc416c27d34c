package server

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/protocol"
)

// download is a file that a client is fetching.
type download struct {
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

func (s *Server) startDownload(c *client, name string, offset int) {
	c.endDownload()
	var err error
	if c.download, err = s.openDownload(name, int64(offset)); err != nil {
		s.log.Debug("download refused", "address", c.address(), "file", name, "error", err)
		s.tell(c, &protocol.Download{Refused: true})
		return
	}
	s.log.Info("download", "address", c.address(), "file", name)
	const overhead, classicPiece, widePiece = 16, 1280, 16000
	size := classicPiece
	if c.version == protocol.Wide {
		size = min(c.channel.ReliableLimit()-overhead, widePiece)
	}
	c.download.piece = make([]byte, size)
	s.continueDownload(c)
}

func (s *Server) openDownload(name string, offset int64) (*download, error) {
	if !s.vars.allowDownload.Bool() || !protocol.Downloadable(name) || s.isRetailMap(name) {
		return nil, fs.ErrPermission
	}
	file, err := s.config.Files.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && (info.IsDir() || info.Size() > protocol.MaxDownload || offset < 0 || offset > info.Size()) {
		err = fs.ErrInvalid
	}
	if err == nil && !s.vars.access.serves(name, info.Size()) {
		err = fs.ErrPermission
	}
	if err == nil {
		err = skip(file, offset)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &download{file: file, sent: offset, size: info.Size()}, nil
}

func skip(file fs.File, offset int64) (err error) {
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, file, offset)
	}
	return err
}

// isRetailMap reports whether a file is one of id's maps, which no server gives away.
func (s *Server) isRetailMap(name string) bool {
	files, ok := s.config.Files.(interface{ Source(string) (string, bool) })
	if !ok || !strings.EqualFold(path.Ext(name), ".bsp") {
		return false
	}
	source, _ := files.Source(name)
	retail, _ := path.Match("pak[0-2].pak", strings.ToLower(filepath.Base(source)))
	return retail
}

func (s *Server) continueDownload(c *client) {
	d := c.download
	if d == nil || s.cutOff(c) {
		return
	}
	piece := d.piece[:min(int64(len(d.piece)), d.size-d.sent)]
	if _, err := io.ReadFull(d.file, piece); err != nil {
		s.log.Warn("download failed", "address", c.address(), "error", err)
		s.tell(c, &protocol.Download{Refused: true})
		c.endDownload()
		return
	}
	percent := int64(100)
	if d.sent += int64(len(piece)); d.sent < d.size {
		percent = d.sent * 100 / d.size
	} else {
		c.endDownload()
	}
	s.tell(c, &protocol.Download{Percent: uint8(percent), Data: piece})
}
