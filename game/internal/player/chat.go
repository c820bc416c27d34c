package player

import (
	"bytes"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

// LongestChat is the most bytes of a line that others get.
const LongestChat = 150

// Chat is how much a player has been saying.
type Chat struct {
	Said       [10]time.Duration // when, the latest first; zero for never
	MutedUntil time.Duration
}

// allow reports whether a player may speak now, and mutes one who floods.
func (c *Chat) allow(w *entity.World) bool {
	if limit := min(w.FloodMessages, len(c.Said)); limit > 0 && w.Now >= c.MutedUntil {
		if oldest := c.Said[limit-1]; oldest != 0 && w.Now-oldest < w.FloodWindow {
			c.MutedUntil = w.Now + w.FloodWait
		}
	}
	if w.Now < c.MutedUntil {
		return false
	}
	copy(c.Said[1:], c.Said[:])
	c.Said[0] = max(w.Now, 1)
	return true
}

// shorten cuts a long line, between two letters if it is UTF-8.
func shorten(words []byte) []byte {
	short := words[:min(len(words), LongestChat)]
	if utf8.Valid(words) {
		return bytes.ToValidUTF8(short, nil)
	}
	return short
}

func (c call) say(toTeam bool) {
	w, words := c.w, []byte(strings.TrimSpace(c.text()))
	if len(words) == 0 {
		return
	}
	if !c.p.Chat.allow(w) {
		c.reply("Too much chat. Wait %d seconds.", (c.p.Chat.MutedUntil-w.Now+time.Second-1)/time.Second)
		return
	}
	_, teams := RulesetOf(w).Team(w, c.p)
	toTeam = toTeam && teams
	if toTeam {
		words = []byte(RulesetOf(w).TeamChat(w, c.e, string(words)))
	}
	for i, char := range words {
		if char < ' ' { // a line break could pass for another player's line
			words[i] = ' '
		}
	}
	speaker := c.p.Profile.Name
	if toTeam {
		speaker = "(" + speaker + ")"
	}
	line := speaker + ": " + string(shorten(words)) + "\n"
	if !toTeam {
		w.Broadcast(protocol.PrintChat, line)
		return
	}
	for e, p := range playing(w) {
		if RulesetOf(w).Allied(w, c.p, p) {
			w.Print(e, protocol.PrintChat, line)
		}
	}
}
