package web

import (
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/download"
)

// The limits on those who download.
const (
	maxConnections        = 256
	maxConnectionsPerHost = 32
	// A client must take a piece in each piecePatience.
	pieceSize     = 64 << 10
	piecePatience = 30 * time.Second
)

// Access says what may be downloaded, and by whom not.
type Access struct {
	Rules   download.Rules
	Refuses func(from netip.AddrPort) bool
}

// FileServer serves /MOD/PATH as the game server would send PATH by UDP.
type FileServer struct {
	files  fs.FS
	access atomic.Pointer[Access]
	server http.Server
	done   chan struct{}
}

// ServeFiles takes over a listener.
func ServeFiles(listener net.Listener, files fs.FS, access Access) *FileServer {
	s := &FileServer{files: files, done: make(chan struct{})}
	s.SetAccess(access)
	limit := newConnectionLimit()
	track := func(conn net.Conn, state http.ConnState) {
		limit.track(conn, state)
		if state == http.StateNew && s.refuses(conn.RemoteAddr().String()) {
			_ = conn.Close() // so that it holds no place
		}
	}
	s.server = http.Server{
		Handler: s, ConnState: track, MaxHeaderBytes: 8 << 10, ErrorLog: log.New(io.Discard, "", 0),
		ReadTimeout: Patience, IdleTimeout: Patience, WriteTimeout: piecePatience,
	}
	go func() {
		defer close(s.done)
		_ = s.server.Serve(listener) // until Close
	}()
	return s
}

// SetAccess applies to the requests that come next. A refusal also ends the transfers under way.
func (s *FileServer) SetAccess(access Access) { s.access.Store(&access) }

func (s *FileServer) refuses(remote string) bool { return s.access.Load().Refuses(peerAt(remote)) }

// Close ends the transfers and closes the port.
func (s *FileServer) Close() {
	_ = s.server.Close() // nothing is lost
	<-s.done
}

func (s *FileServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if s.refuses(r.RemoteAddr) {
		w.Header().Set("Connection", "close")
		http.Error(w, "You are banned from this server.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.Error(w, "only GET and HEAD", http.StatusMethodNotAllowed)
		return
	}
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	file, size, err := s.access.Load().Rules.Open(s.files, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }() // it was only read
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	for sent := int64(0); r.Method == http.MethodGet && sent < size && err == nil && !s.refuses(r.RemoteAddr); sent += pieceSize {
		err = http.NewResponseController(w).SetWriteDeadline(clock.Now().Add(piecePatience))
		_, copyErr := io.CopyN(w, file, min(pieceSize, size-sent))
		err = errors.Join(err, copyErr) // the client sees that the length is short
	}
}
