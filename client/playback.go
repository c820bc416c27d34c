package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/q2vk/q2vk/client/internal/demo"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

const (
	// preRoll is how much of a demo before a seek's target is played out unseen, so that
	// smoke and explosions are there as if the demo had run up to it.
	preRoll     = 3 * time.Second
	preRollStep = 25 * time.Millisecond
)

// playback is a session that shows a demo. No message of a demo reaches the console's
// interpreter or the link, so a demo cannot run commands.
type playback struct {
	*Client
	name     string
	player   *demo.Player
	position time.Duration
	ended    bool
	started  bool // a Clock event has come since loading

	flyer      flyer  // while the replica is detached
	flownIn    string // the map that the flyer is in
	followed   sim.EntityID
	showScores bool

	barUntil time.Duration // the uptime until which the timeline is shown
	timed    struct {
		frames int
		total  time.Duration
	}
}

var errNoDemo = errors.New("no demo is playing")

// PlayDemo starts a demo from its content, and shows its first snapshot. The name is
// for messages. A demo that is cut short or goes bad plays up to there, with a warning.
func (c *Client) PlayDemo(name string, content []byte) error {
	player, err := demo.Open(content)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	c.link.stopLocalServer()
	p := &playback{Client: c, name: name, player: player}
	c.begin(p)
	if flaw := player.Flaw(); flaw != nil {
		c.warnings.warn(fmt.Sprintf("%s: %v; the %.1f seconds before that will play", name, flaw, player.Length().Seconds()))
	}
	return p.check(p.playTo(0))
}

// DemoTime returns how far the demo has got, and its length. Both are zero when no
// demo is playing.
func (c *Client) DemoTime() (position, length time.Duration) {
	if p, ok := c.session.(*playback); ok {
		return p.position, p.player.Length()
	}
	return 0, 0
}

// SeekDemo goes to a time in the demo, or to the nearer end for one outside it.
func (c *Client) SeekDemo(position time.Duration) error {
	p, ok := c.session.(*playback)
	if !ok {
		return errNoDemo
	}
	return p.check(p.seek(min(max(position, 0), p.player.Length())))
}

// StepDemo goes to the demo's next snapshot, as a timedemo does for each frame. It
// reports false when there is none, or when [Status] has an error. Send no Clock
// events between steps.
func (c *Client) StepDemo() bool {
	p, ok := c.session.(*playback)
	if !ok || p.position >= p.player.Length() {
		return false
	}
	before := p.position
	err := p.check(p.step())
	c.uptime += p.position - before
	c.log.Update(c.uptime)
	return err == nil
}

// check ends the demo on an error.
func (p *playback) check(err error) error {
	if err != nil {
		err = fmt.Errorf("%s: %w", p.name, err)
		p.begin(nil)
		p.problem = err
	}
	return err
}

// Show takes the demo's next message.
func (p *playback) Show(message protocol.Message) error {
	if _, ok := message.(*protocol.Snapshot); ok && p.replica.Output != replica.Skipped {
		if err := p.ensureLevel(); err != nil {
			return err
		}
	}
	p.show(message)
	return nil
}

func (p *playback) ensureLevel() error {
	if p.replica.Loaded() != nil {
		return nil
	}
	return p.loadLevel()
}

// nextSnapshot lets time reach the latest snapshot, and reads the one after it.
func (p *playback) nextSnapshot() error {
	if latest := p.replica.Latest(); latest != nil {
		p.replica.Advance(p.replica.TimeOf(latest))
	}
	return p.player.Step(p)
}

func (p *playback) playTo(position time.Duration) error {
	for !p.player.Started() || p.player.Reached() < position && !p.player.Finished() {
		if err := p.nextSnapshot(); err != nil {
			return err
		}
	}
	if err := p.ensureLevel(); err != nil {
		return err
	}
	p.position = min(position, p.player.Length())
	p.replica.Advance(p.replica.TimeOf(p.replica.Latest()) - (p.player.Reached() - p.position))
	if p.replica.Detached && p.flownIn != p.level.current.Path {
		p.detach(true) // its old place may be outside this map
	}
	return nil
}

func (p *playback) step() error {
	if p.position == p.player.Reached() {
		if err := p.nextSnapshot(); err != nil {
			return err
		}
	}
	return p.playTo(p.player.Reached())
}

func (p *playback) seek(target time.Duration) error {
	return p.replay(target, target < p.position)
}

// replay plays unseen up to a time, from where the demo is or else from its start.
func (p *playback) replay(target time.Duration, rewind bool) error {
	defer func() { p.replica.Output = replica.Live }()
	p.audio.mixer.Stop()
	p.log.Dismiss()
	p.ended, p.replica.Output = false, replica.Silent
	if start := max(target-preRoll, 0); rewind || start > p.position {
		if rewind {
			p.player.Rewind()
		}
		if start > 0 {
			p.replica.Output = replica.Skipped
		}
		if err := p.playTo(start); err != nil {
			return err
		}
	}
	p.replica.Output = replica.Silent
	for p.position < target {
		p.Scene()
		p.uptime += preRollStep
		if err := p.playTo(min(p.position+preRollStep, target)); err != nil {
			return err
		}
		p.log.Update(p.uptime)
	}
	return nil
}

func (p *playback) paused() bool { return p.ended || p.vars.paused.Bool() || p.input.menu.IsOpen() }

func (p *playback) speed() float32 { return p.vars.timescale.Float() }

func (p *playback) advance(elapsed time.Duration) {
	if !p.started {
		p.started = true // the time that loading took is not the demo's
		if len(p.player.Players()) > 0 {
			p.showTimeline() // which names the keys
		}
		return
	}
	if p.replica.Detached {
		p.flyer.fly(p.Client, elapsed)
	}
	var err error
	switch {
	case p.paused():
	case p.position >= p.player.Length():
		p.end()
	case p.vars.timedemo.Bool():
		p.timed.frames, p.timed.total = p.timed.frames+1, p.timed.total+elapsed
		err = p.step()
	default:
		err = p.playTo(p.position + time.Duration(float64(elapsed)*float64(p.speed())))
	}
	if err != nil {
		p.fail(fmt.Errorf("%s: %w", p.name, err))
	}
}

func (p *playback) end() {
	p.ended = true
	if flaw := p.player.Flaw(); flaw != nil {
		p.console.Printf("%s ends early: %v\n", p.name, flaw)
	}
	if seconds := p.timed.total.Seconds(); seconds > 0 {
		p.console.Printf("%d frames, %.2f seconds: %.1f fps\n", p.timed.frames, seconds, float64(p.timed.frames)/seconds)
		p.timed.frames, p.timed.total = 0, 0
	}
	if commands := p.vars.afterDemo.String(); commands != "" {
		p.vars.afterDemo.Set("")
		p.console.Append(commands)
	}
}

func (p *playback) view() (renderer.View, bool) {
	if p.replica.Detached {
		return renderer.View{Origin: p.flyer.origin, Angles: p.flyer.angles, FOV: p.vars.fov.Float()}, p.replica.Ready()
	}
	player := p.replica.View()
	return p.vars.eye(player, player.Origin, player.Angles), p.replica.Ready()
}

func (p *playback) draw(scene *renderer.Scene) {
	p.drawLevel(scene)
	if !p.vars.showHUD.Bool() || p.input.menu.IsOpen() {
		return
	}
	if p.camera == nil {
		p.drawSpectating()
	}
	if p.paused() || p.uptime < p.barUntil {
		p.drawTimeline()
	}
}
