package web

import (
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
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

// FileServer serves /MOD/PATH as the game server would send PATH by UDP.
type FileServer struct {
	files  fs.FS
	rules  atomic.Pointer[download.Rules]
	server http.Server
	done   chan struct{}
}

// ServeFiles takes over a listener.
func ServeFiles(listener net.Listener, files fs.FS, rules download.Rules) *FileServer {
	s := &FileServer{files: files, done: make(chan struct{})}
	s.SetRules(rules)
	s.server = http.Server{
		Handler: s, ConnState: newConnectionLimit().track, MaxHeaderBytes: 8 << 10, ErrorLog: log.New(io.Discard, "", 0),
		ReadTimeout: Patience, IdleTimeout: Patience, WriteTimeout: piecePatience,
	}
	go func() {
		defer close(s.done)
		_ = s.server.Serve(listener) // until Close
	}()
	return s
}

// SetRules applies to the requests that come next.
func (s *FileServer) SetRules(rules download.Rules) { s.rules.Store(&rules) }

// Close ends the transfers and closes the port.
func (s *FileServer) Close() {
	_ = s.server.Close() // nothing is lost
	<-s.done
}

func (s *FileServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.Error(w, "only GET and HEAD", http.StatusMethodNotAllowed)
		return
	}
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	file, size, err := s.rules.Load().Open(s.files, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }() // it was only read
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	for sent := int64(0); r.Method == http.MethodGet && sent < size && err == nil; sent += pieceSize {
		err = http.NewResponseController(w).SetWriteDeadline(clock.Now().Add(piecePatience))
		_, copyErr := io.CopyN(w, file, min(pieceSize, size-sent))
		err = errors.Join(err, copyErr) // the client sees that the length is short
	}
}
