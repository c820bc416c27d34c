// Package web is the engine's HTTP: it fetches what a client asks for, and serves a
// server's files.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/internal/engine/fetch"
)

// The limits on a web server.
const (
	// Patience is how long it may take to answer, and to send each leastProgress bytes.
	Patience      = 8 * time.Second
	leastProgress = 8 << 10
	// A list has to be whole in this many times as long.
	listPatience = 2

	maxHeaderBytes = 64 << 10
	maxLookups     = 16 // at once
)

// Fetcher is a [fetch.Fetcher] whose replies go to a queue. Its methods are for the main loop.
type Fetcher struct {
	// Patience may be changed before the first request.
	Patience time.Duration

	queue   *event.Queue
	resolve func(ctx context.Context, host string) (netip.Addr, error)
	lookups chan struct{}
	owners  map[fetch.Owner]owner
	clients map[scope]*http.Client // apart, so that none reuses a connection that it could not make
	running sync.WaitGroup
}

type owner struct {
	ctx    context.Context
	cancel context.CancelFunc
}

// NewFetcher returns a fetcher that does nothing until it is asked.
func NewFetcher(queue *event.Queue, resolve func(ctx context.Context, host string) (netip.Addr, error)) *Fetcher {
	return &Fetcher{
		Patience: Patience, queue: queue, resolve: resolve, lookups: make(chan struct{}, maxLookups),
		owners: map[fetch.Owner]owner{}, clients: map[scope]*http.Client{},
	}
}

// Fetch starts on a request.
func (f *Fetcher) Fetch(request fetch.Request) {
	o, known := f.owners[request.Owner]
	if !known {
		o.ctx, o.cancel = context.WithCancel(context.Background())
		f.owners[request.Owner] = o
	}
	client := f.client(reachOf(request.Server))
	f.running.Go(func() {
		var reply fetch.Reply
		if request.Host != "" {
			reply = f.lookUp(o.ctx, request.Host)
		} else {
			reply = f.get(o.ctx, client, request)
		}
		reply.ID = request.ID
		if o.ctx.Err() == nil {
			f.queue.Push(reply.Event())
		}
	})
}

// Cancel stops an owner's requests, without waiting for them.
func (f *Fetcher) Cancel(whose fetch.Owner) {
	if o, known := f.owners[whose]; known {
		o.cancel()
		delete(f.owners, whose)
	}
}

// Close stops every request, and waits until their unfinished files are gone.
func (f *Fetcher) Close() {
	for whose := range f.owners {
		f.Cancel(whose)
	}
	f.running.Wait()
	for _, client := range f.clients {
		client.CloseIdleConnections()
	}
}

func (f *Fetcher) client(reach scope) *http.Client {
	if f.clients[reach] == nil {
		dialer := net.Dialer{Control: reach.checkDial}
		f.clients[reach] = &http.Client{CheckRedirect: checkRedirect, Transport: &http.Transport{
			DialContext: dialer.DialContext, ForceAttemptHTTP2: true, TLSHandshakeTimeout: f.Patience,
			MaxIdleConnsPerHost: 8, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: maxHeaderBytes,
		}}
	}
	return f.clients[reach]
}

func (f *Fetcher) lookUp(ctx context.Context, host string) fetch.Reply {
	ctx, cancel := context.WithTimeout(ctx, f.Patience)
	defer cancel()
	select {
	case f.lookups <- struct{}{}:
		defer func() { <-f.lookups }()
	case <-ctx.Done():
		return fetch.Reply{Outcome: fetch.Failed, Problem: "its name could not be looked up in time"}
	}
	address, err := f.resolve(ctx, host)
	if err != nil {
		return fetch.Reply{Outcome: fetch.Failed, Problem: describe(err)}
	}
	return fetch.Reply{Outcome: fetch.Done, Address: address.Unmap()}
}

func (f *Fetcher) get(ctx context.Context, client *http.Client, request fetch.Request) fetch.Reply {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t := &transfer{queue: f.queue, patience: f.Patience, limit: request.Limit, reply: fetch.Reply{ID: request.ID}}
	t.watchdog = time.AfterFunc(f.Patience, func() { cancel(errSlow) })
	defer t.watchdog.Stop()
	if request.Store == nil {
		t.limit = fetch.MaxList
		defer time.AfterFunc(listPatience*f.Patience, func() { cancel(errSlow) }).Stop()
	}

	err := t.run(ctx, client, request)
	var refused refusal
	switch {
	case err == nil:
		t.reply.Outcome = fetch.Done
		return t.reply
	case errors.Is(err, errAbsent):
		t.reply.Outcome = fetch.Absent
	case errors.As(err, &refused):
		t.reply.Outcome = fetch.Rejected
	case ctx.Err() != nil:
		t.reply.Outcome, err = fetch.Failed, context.Cause(ctx)
	default:
		t.reply.Outcome = fetch.Failed
	}
	t.reply.Problem, t.reply.Body = describe(err), nil
	return t.reply
}

func newRequest(ctx context.Context, request fetch.Request) (*http.Request, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, request.URL, nil)
	if err != nil {
		return nil, err
	}
	r.Header.Set("User-Agent", "q2vk/"+version.Number())
	if request.Server.IsValid() {
		r.Header.Set("Referer", "quake2://"+request.Server.String()) // some hosts serve only their own servers' players
	}
	return r, nil
}

// describe leaves out the addresses that the caller has no need to repeat.
func describe(err error) string {
	const longest = 200
	var (
		ofURL     *url.Error
		ofNetwork *net.OpError
		ofName    *net.DNSError
	)
	switch {
	case errors.As(err, &ofName):
		return "its name could not be looked up"
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return "its answer is cut short"
	case errors.As(err, &ofNetwork):
		err = ofNetwork.Err
	case errors.As(err, &ofURL):
		err = ofURL.Err
	}
	return fmt.Sprintf("%.*s", longest, err.Error())
}
