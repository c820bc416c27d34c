package client

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// A demo is watched through a player's eyes or with a free camera. A multi-view demo has
// every player's.

func (c *Client) declareSpectatorCommands() {
	inDemo := func(run func(p *playback, args []string) error) func([]string) error {
		return func(args []string) error {
			p, ok := c.session.(*playback)
			if !ok {
				return errNoDemo
			}
			return run(p, args)
		}
	}
	c.console.Command("demofollow", "[PLAYER]: Watch a multi-view demo as a player: a name, a number, next or previous. Alone, list them.", inDemo((*playback).follow)).Yield()
	c.console.Command("demofly", "Switch between a demo's own view and a free camera.", inDemo(func(p *playback, _ []string) error {
		p.detach(!p.replica.Detached)
		return nil
	})).Yield()
	c.console.Command("demoscores", "Show or hide a multi-view demo's scoreboard.", inDemo(func(p *playback, _ []string) error {
		p.showScores = !p.showScores
		return nil
	})).Yield()
}

// detach starts the free camera where the view is, or gives the view back.
func (p *playback) detach(on bool) {
	if on {
		player := p.replica.View()
		p.flyer = p.newFlyer(player.Origin.Add(player.Offset), player.Angles)
		p.flyer.stepBack(p.level.current.Level)
		p.flownIn = p.level.current.Path
	}
	p.replica.Detached = on
}

func (p *playback) nameOf(player sim.EntityID) string {
	name, _, _ := strings.Cut(p.replica.Config(protocol.PlayerConfig(int(player)-1)), `\`)
	return name
}

func (p *playback) follow(args []string) error {
	players := p.player.Players()
	if len(args) == 0 {
		for _, player := range players {
			p.console.Printf("%3d %s\n", player-1, protocol.PlainText(p.nameOf(player)))
		}
		return nil
	}
	who := strings.Join(args, " ")
	stepping := who == "next" || who == "previous"
	if stepping && (p.replica.Detached || len(players) == 0) {
		p.detach(false)
		return nil
	}
	player, err := p.findPlayer(who, players)
	if err != nil {
		return err
	}
	p.detach(false)
	p.player.Follow(player)
	p.followed = player
	if !p.paused() || player == p.replica.Viewer() {
		return nil
	}
	// In a pause no snapshot comes that would show the change.
	ended := p.ended
	err = p.check(p.replay(p.position, true))
	p.ended = ended
	return err
}

func (p *playback) findPlayer(who string, players []sim.EntityID) (sim.EntityID, error) {
	place := slices.Index(players, p.followed) // whose view may still be to come
	if place < 0 {
		place = slices.Index(players, p.replica.Viewer())
	}
	switch {
	case len(players) == 0:
		return sim.World, errors.New("the demo has no other player's view here")
	case who == "next":
		return players[(place+1)%len(players)], nil
	case who == "previous":
		return players[(max(place, 0)+len(players)-1)%len(players)], nil
	}
	for _, player := range players {
		if who == strconv.Itoa(int(player)-1) || strings.EqualFold(who, protocol.PlainText(p.nameOf(player))) {
			return player, nil
		}
	}
	return sim.World, fmt.Errorf("no player has the number or name %q", who)
}

// drawSpectating names the view, and adds the scoreboard if that is asked for.
func (p *playback) drawSpectating() {
	on, player := p.screen.beginCanvas(p.vars.hudScale), p.replica.PlayerState()
	multiView := len(p.player.Players()) > 0
	if open := player.Stats[protocol.StatLayouts]&protocol.ShowLayout != 0 && !p.replica.Detached; p.showScores && multiView && !open {
		p.hud.DrawLayout(on, player)
	}
	label := "Free camera"
	if !p.replica.Detached {
		if !multiView {
			return
		}
		label = p.nameOf(p.replica.Viewer())
	}
	at := image.Pt((on.Size.X-len(label)*canvas.Cell)/2, on.Size.Y-84)
	on.Fill(image.Rect(at.X-4, at.Y-3, at.X+len(label)*canvas.Cell+4, at.Y+canvas.Cell+3), color.NRGBA{A: 140})
	on.Pen(at.X, at.Y).Text(label)
}

// drawKeys names, at the right above the timeline, the keys that change the view.
func (p *playback) drawKeys(on *canvas.Canvas, bar image.Rectangle) {
	const timeCells = 26
	keys := "F camera"
	if len(p.player.Players()) > 0 {
		keys = "[ ] player  F camera  Tab scores"
	}
	if width := len(keys) * canvas.Cell; width+timeCells*canvas.Cell <= bar.Dx() && !p.ended {
		on.Pen(bar.Max.X-width, bar.Min.Y-12).Tint(color.NRGBA{190, 190, 190, 255}).Text(keys)
	}
}
