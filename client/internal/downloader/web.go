package downloader

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

// ParseURL checks the address that a game server announces for its files, and ends it in
// a slash. One with a port and no host is on the game server's own computer.
func ParseURL(text string, server netip.Addr) (string, error) {
	const longest = 512
	u, err := url.Parse(text)
	if err != nil || len(text) > longest || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return "", errors.New("not an http or https address")
	}
	if u.Hostname() == "" {
		u.Host = net.JoinHostPort(server.String(), u.Port())
	}
	u.RawQuery, u.ForceQuery, u.Fragment = "", false, ""
	return strings.TrimSuffix(u.String(), "/") + "/", nil
}

func (w *Web) host() string {
	_, rest, _ := strings.Cut(w.URL, "//")
	authority, _, _ := strings.Cut(rest, "/")
	return authority[strings.LastIndex(authority, "@")+1:]
}

func (d *Downloader) usesWeb() bool { return d.Web != nil && !d.Web.failed }

func (d *Downloader) startWeb() {
	for len(d.webQueue) > 0 && len(d.webActive) < d.Web.Connections {
		j := d.webQueue[0]
		if len(d.webActive) > 0 && (j.kind != d.webActive[0].kind || j.kind == archive) {
			return
		}
		d.webQueue = d.webQueue[1:]
		if d.stillLacks(j) {
			j.id = d.Web.NextID()
			d.webActive = append(d.webActive, j)
			d.Web.Fetcher.Fetch(d.request(j))
		}
	}
}

// request copies what its Store needs, since that runs on another goroutine.
func (d *Downloader) request(j *job) fetch.Request {
	folder, name, room := d.Folder, j.name, maxStored-d.stored
	location := d.game() + "/" + strings.ToLower(name)
	request := fetch.Request{ID: j.id, Server: d.Web.Server, Limit: min(protocol.MaxDownload, room)}
	switch {
	case j.kind == fileList:
		location = name
	case j.kind == archive:
		request.Store = func(body io.Reader) (int64, error) { return folder.Unpack(name, body, room) }
	case name == d.mapName():
		request.Store = d.mapStore(name)
	default:
		request.Store = func(body io.Reader) (int64, error) { return folder.Store(name, body) }
	}
	// Amazon's servers, for one, read a plus as a space.
	request.URL = d.Web.URL + strings.ReplaceAll((&url.URL{Path: location}).EscapedPath(), "+", "%2B")
	return request
}

// ReceiveReply takes news of a transfer by HTTP.
func (d *Downloader) ReceiveReply(reply fetch.Reply) {
	i := slices.IndexFunc(d.webActive, func(j *job) bool { return j.id == reply.ID })
	if i < 0 {
		return
	}
	j := d.webActive[i]
	j.size = reply.Size
	d.meter.note(j, reply.Received)
	if reply.Outcome == fetch.Running {
		return
	}
	d.webActive = slices.Delete(d.webActive, i, i+1)
	d.count(j, reply.Stored)
	switch {
	case reply.Outcome == fetch.Done && j.kind == fileList:
		d.queueListed(reply.Body)
	case reply.Outcome == fetch.Done:
		d.noteStored(j)
	case reply.Outcome == fetch.Failed:
		d.abandonWeb(j, reply.Problem)
	case reply.Outcome == fetch.Rejected:
		d.tell(j.name + " from " + d.Web.host() + " is refused: " + reply.Problem + ".")
		fallthrough
	default:
		d.queueForUDP(j)
	}
	d.proceed()
}

func (d *Downloader) queueListed(list []byte) {
	for _, entry := range download.ParseFileList(string(list)) {
		j := &job{name: entry.Name, kind: dataFile, optional: true, own: entry.Own}
		if entry.Archive {
			j.kind = archive
		}
		d.queue(j)
	}
}

// abandonWeb leaves the rest of the connection's downloads to UDP.
func (d *Downloader) abandonWeb(failed *job, problem string) {
	d.tell("The web server " + d.Web.host() + " is given up: " + problem + ". The game server is asked instead.")
	jobs := slices.Concat([]*job{failed}, d.webActive, d.webQueue)
	d.Stop()
	d.Web.failed, d.webQueue = true, nil
	for _, j := range jobs {
		d.queueForUDP(j)
	}
}

func (d *Downloader) tell(problem string) {
	d.meter.problem = protocol.PlainText(problem)
	d.Printf("%s\n", d.meter.problem)
}

// source names where most files come from.
func (d *Downloader) source() string {
	if len(d.webActive) > 0 {
		return d.Web.host()
	}
	return "the game server"
}
