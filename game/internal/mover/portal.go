package mover

import "github.com/q2vk/q2vk/game/internal/entity"

// portal is a func_areaportal: while it is shut, nothing beyond it is drawn or heard.
type portal struct {
	Number int
	Open   bool
}

func (*portal) Kind() string { return "area portal" }

func spawnPortal(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	entity.Attach[portal](w, e).Number = keys.Int("style", 0)
}

func (p *portal) Use(w *entity.World, _ *entity.Entity, signal entity.Signal) {
	if !signal.FromDoor {
		p.Open = !p.Open
		w.SetPortal(p.Number, p.Open)
	}
}

// setPortals opens or shuts the portals that a door targets.
func setPortals(w *entity.World, targets entity.Targets, open bool) {
	for target := range w.Named(targets.Target) {
		if p, ok := target.Behaviour.(*portal); ok {
			w.SetPortal(p.Number, open)
		}
	}
}
