package game

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/game/internal/codec"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/server"
)

// stateVersion counts the changes to the meaning of saved fields. Adding a field whose
// zero keeps the old meaning is no such change.
const stateVersion = 1

// state is a whole game: see docs/saves.md.
type state struct {
	Version int
	Skill   entity.Skill
	Level   entity.Snapshot
	Visited []entity.Snapshot // the unit's other levels
}

func (g *game) encode() ([]byte, error) {
	return codec.Encode(g.codec, &state{stateVersion, g.w.Skill, g.w.Snapshot(), g.visited})
}

// StateHash is a digest of all that decides the rest of the game.
func (g *game) StateHash() string {
	if g.w == nil {
		return ""
	}
	data, err := g.encode()
	if err != nil {
		return err.Error()
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

func (g *game) Save() ([]byte, error) {
	switch w := g.w; {
	case w.Exit.Target != "":
		return nil, errors.New("the level is over")
	case w.GameOver():
		return nil, errors.New("you are dead")
	}
	return g.encode()
}

func (g *game) Load(data []byte, start server.Start) (func(server.Engine) error, error) {
	var saved state
	skipped, err := codec.Decode(g.codec, data, &saved)
	if saved.Version > stateVersion {
		return nil, fmt.Errorf("it needs a newer q2vk: its state is version %d, and this one reads up to %d", saved.Version, stateVersion)
	}
	for _, level := range append(saved.Visited, saved.Level) {
		err = cmp.Or(err, level.Check(start.MaxPlayers), player.Check(level.Entities))
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if err := saved.Level.Fits(start.Level); err != nil {
		return nil, err
	}
	return func(engine server.Engine) error {
		g.vars.skill.SetInt(int(saved.Skill))
		w := entity.New(engine, start, g.catalog, g.vars.rules(engine, start))
		g.vars.refresh(w)
		if len(skipped) > 0 {
			w.Warnf(nil, "this release has no use for the save's %s", strings.Join(skipped, ", "))
		}
		err := w.Restore(&saved.Level)
		g.visited = saved.Visited
		g.enter(engine, w, nil, false)
		return err
	}, nil
}
