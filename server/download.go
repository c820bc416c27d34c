package server

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// downloads sends clients the files that the operator allows.
type downloads struct {
	files fs.FS
	log   *slog.Logger

	allowDownload, largestDownload *console.Var
	byFolder                       map[string]*console.Var
}

func (d *downloads) declare(c *console.Console) {
	d.allowDownload = c.Var(cvar.AllowDownload, "1", console.Archive, "1 lets clients and servers exchange missing data files.")
	d.largestDownload = c.Var("sv_max_download_size", "0", 0, "The largest file, in bytes, that the server sends; 0 for no limit of your own.")
	d.byFolder = map[string]*console.Var{}
	for kind, folders := range map[string][]string{
		"maps": {"maps"}, "models": {"models", "sprites"}, "pics": {"pics"}, "players": {"players"}, "sounds": {"sound"}, "textures": {"textures", "env"},
	} {
		for _, folder := range folders {
			d.byFolder[folder] = c.Var("allow_download_"+kind, "1", console.Archive, "0 stops the server from sending files in "+strings.Join(folders, "/ and ")+"/.")
		}
	}
}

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

func (d *downloads) start(now time.Duration, c *client, name string, offset int) {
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

func (d *downloads) open(name string, offset int64) (*download, error) {
	folder, _, _ := strings.Cut(strings.ToLower(name), "/")
	if allowed := d.byFolder[folder]; !d.allowDownload.Bool() || allowed == nil || !allowed.Bool() || !protocol.Downloadable(name) || d.isRetailMap(name) {
		return nil, fs.ErrPermission
	}
	file, err := d.files.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && (info.IsDir() || info.Size() > protocol.MaxDownload || offset < 0 || offset > info.Size()) {
		err = fs.ErrInvalid
	}
	if limit := int64(d.largestDownload.Int()); err == nil && limit > 0 && info.Size() > limit {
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
func (d *downloads) isRetailMap(name string) bool {
	files, ok := d.files.(interface{ Source(string) (string, bool) })
	if !ok || !strings.EqualFold(path.Ext(name), ".bsp") {
		return false
	}
	source, _ := files.Source(name)
	retail, _ := path.Match("pak[0-2].pak", strings.ToLower(filepath.Base(source)))
	return retail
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
