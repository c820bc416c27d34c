package web

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/fetch"
)

const reportInterval = 100 * time.Millisecond

var (
	errSlow   = errors.New("it is silent or too slow")
	errAbsent = errors.New("it has no such file")
)

// A refusal is a fault of one file, which says nothing of the server's others.
type refusal struct{ error }

func refusef(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// A transfer is one request to a web server, and the reader of its body.
type transfer struct {
	queue    *event.Queue
	patience time.Duration
	limit    int64
	watchdog *time.Timer

	body       io.Reader
	reply      fetch.Reply
	readErr    error
	lastReport time.Time
}

func (t *transfer) run(ctx context.Context, client *http.Client, request fetch.Request) error {
	r, err := newRequest(ctx, request)
	if err != nil {
		return err
	}
	response, err := client.Do(r)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if err := t.checkHeader(response, request.Store != nil); err != nil {
		return err
	}
	t.body, t.reply.Size = response.Body, max(response.ContentLength, 0)
	body := bufio.NewReader(t)
	if start, _ := body.Peek(512); t.readErr == nil && isWebPage(start) {
		if request.Server.IsValid() && request.Store == nil {
			return errAbsent // many servers have no file list, and some say so in this way
		}
		return refusef("it is a web page")
	}
	if request.Store == nil {
		t.reply.Body, err = io.ReadAll(body)
		return err
	}
	t.reply.Stored, err = request.Store(body)
	if err != nil {
		return cmp.Or[error](t.readErr, refusal{err})
	}
	return nil
}

func (t *transfer) checkHeader(response *http.Response, isFile bool) error {
	// Otherwise a body ends when the connection does, and a cut cannot be told from the end.
	endIsMarked := response.ContentLength >= 0 || len(response.TransferEncoding) > 0 || response.ProtoMajor > 1 || response.Uncompressed
	switch status := response.StatusCode; {
	case status == http.StatusNotFound || status == http.StatusGone || status == http.StatusForbidden: // as from a bucket
		return errAbsent
	case status != http.StatusOK:
		return fmt.Errorf("it answers %d %s", status, http.StatusText(status))
	case response.ContentLength > t.limit:
		return t.tooLarge()
	case response.Header.Get("Content-Encoding") != "" && response.Header.Get("Content-Encoding") != "identity":
		return errors.New("it compresses in a way that was not asked for")
	case isFile && !endIsMarked:
		return errors.New("it does not say how long its files are")
	}
	return nil
}

func (t *transfer) tooLarge() error { return refusef("it is over the limit of %d MiB", t.limit>>20) }

func isWebPage(start []byte) bool {
	return strings.HasPrefix(http.DetectContentType(start), "text/html")
}

// Read counts the bytes as they are once decompressed. Its first error is also its last.
func (t *transfer) Read(buffer []byte) (int, error) {
	if t.readErr != nil {
		return 0, t.readErr
	}
	count, err := t.body.Read(buffer)
	before := t.reply.Received
	t.reply.Received += int64(count)
	switch {
	case t.reply.Received > t.limit:
		err = t.tooLarge()
	case errors.Is(err, io.EOF):
		t.watchdog.Stop()
		return count, io.EOF
	case t.reply.Received/leastProgress > before/leastProgress:
		t.watchdog.Reset(t.patience)
	}
	t.readErr = err
	if clock.Since(t.lastReport) >= reportInterval {
		t.lastReport = clock.Now()
		t.queue.Push(t.reply.Event())
	}
	return count, err
}
