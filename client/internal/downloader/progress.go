package downloader

import "time"

// Transfer is a file that is coming.
type Transfer struct {
	Name           string
	Received, Size int64 // Size is 0 until it is known, and by UDP an estimate
}

// Share is how much of the file has come, from 0 to 1.
func (t Transfer) Share() float32 {
	if t.Size <= 0 {
		return 0
	}
	return min(float32(t.Received)/float32(t.Size), 1)
}

// Progress is how the downloads stand.
type Progress struct {
	Source    string // the web server's name, or "the game server"
	Transfers []Transfer
	// Stored and Waiting count files. More may be found wanting once these have come.
	Stored, Waiting int
	Received        int64
	Speed           int64 // bytes a second, of late
	Elapsed         time.Duration
	Skipped         bool
	Problem         string // the latest
}

// Remaining is the bytes that the files in transfer still lack.
func (p Progress) Remaining() (bytes int64) {
	for _, t := range p.Transfers {
		bytes += max(t.Size-t.Received, 0)
	}
	return bytes
}

// meter counts what has come.
type meter struct {
	files    int
	received int64
	problem  string

	started, sampled time.Duration
	sampledBytes     int64
	speed            int64
}

func (m *meter) note(j *job, received int64) {
	m.received += received - j.received
	j.received = received
}

// sample brings the speed up to date.
func (m *meter) sample(now time.Duration) {
	const interval = time.Second / 2
	if now-m.sampled < interval {
		return
	}
	latest := int64(float64(m.received-m.sampledBytes) / (now - m.sampled).Seconds())
	if m.speed > 0 {
		latest = (latest + 2*m.speed) / 3
	}
	m.speed, m.sampled, m.sampledBytes = latest, now, m.received
}

// Progress says how the downloads stand.
func (d *Downloader) Progress() Progress {
	m := &d.meter
	p := Progress{
		Source: d.source(), Stored: m.files, Waiting: len(d.webQueue) + len(d.udpQueue), Received: m.received,
		Speed: m.speed, Elapsed: d.now - m.started, Skipped: d.skipped, Problem: m.problem,
	}
	for _, j := range d.webActive {
		p.Transfers = append(p.Transfers, Transfer{j.name, j.received, j.size})
	}
	if j := d.udpActive; j != nil {
		p.Transfers = append(p.Transfers, Transfer{j.name, j.received, j.size})
	}
	return p
}
