package monster

import (
	"cmp"
	"slices"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world"
)

// species is the table of one kind of monster. An action that is nil does nothing.
type species struct {
	class   string
	model   string // if the classes package has none for it
	mount   string // a second model, which shares the frames
	hum     string // a sound that it makes all the time
	habitat habitat
	box     world.Box
	mass    float32
	scale   float32 // of its steps; zero for 1

	health  int
	cells   int // of a power screen
	traits  traits
	nerve   nerve                                      // zero for the usual
	tactics func(m beast, enemy *entity.Entity) Intent // replaces the choice that nerve governs
	prepare func(m beast, keys *entity.Keys)           // finishes a spawn

	stand, walk, run action // start the move for each
	missile, melee   action
	dodge            action // for a quarter of the shots that it sees coming
	sight            action // on seeing an enemy
	idle, search     action // now and then, while standing and while walking
	used             action // instead of waking

	shrugs condition // the blow is not worth a flinch
	pain   action
	tossed action // replaces a flinch when a blast lifts it
	death  action
	remains

	moves moves
	files []string // to preload: those that its actions name are added
}

// habitat is what a monster moves through.
type habitat uint8

const (
	land habitat = iota
	air
	water
)

// traits are the small ways in which a species departs from the rest.
type traits uint8

const (
	friendly   traits = 1 << iota
	careless          // it sprays so widely that others do not take its hits to heart
	gloats            // a dead player is still its enemy, until it has had its say
	laserProof        // target_laser does it no harm
)

func (k *species) has(t traits) bool { return k.traits&t != 0 }

// The boxes that most monsters have.
var (
	manSized = entity.Column(16, -24, 32)
	fallen   = entity.Column(16, -24, -8)
)

func (k *species) modelFile() string { return cmp.Or(k.model, classes.Model(k.class)) }

// index files species by classname, and fills in what their tables leave out.
func index(all ...species) map[string]*species {
	byClass := map[string]*species{}
	for _, k := range all {
		k.scale, k.corpse = cmp.Or(k.scale, 1), cmp.Or(k.corpse, fallen)
		k.stand, k.walk, k.run = orPlay(k.stand, "stand"), orPlay(k.walk, "walk"), orPlay(k.run, "run")
		k.files = k.listFiles()
		byClass[k.class] = &k
	}
	return byClass
}

func orPlay(a action, name play) action {
	if a == nil {
		return name
	}
	return a
}

// listFiles returns the species' models and sounds, in an order that never varies.
func (k *species) listFiles() []string {
	files := append(slices.Clone(k.files), k.modelFile(), k.mount, k.hum)
	for _, move := range k.moves {
		files = append(files, move.hum)
	}
	for _, gib := range k.gibs {
		files = append(files, gib.Model)
	}
	k.eachAction(func(a action) {
		switch a := a.(type) {
		case sound:
			files = append(files, a.files...)
		case shot:
			files = append(files, missileFiles(a.gun)...)
		}
	})
	slices.Sort(files)
	return slices.Compact(files)
}

// eachAction visits every action in the table, nested ones too, in no fixed order.
func (k *species) eachAction(visit func(action)) {
	actions := all{k.stand, k.walk, k.run, k.missile, k.melee, k.dodge, k.sight, k.idle, k.search, k.used, k.pain, k.tossed, k.death}
	for _, move := range k.moves {
		actions = append(append(actions, move.cues...), move.then)
	}
	descend(actions, visit)
}
