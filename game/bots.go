package game

import "github.com/q2vk/q2vk/sim"

// bots is the players that the game itself controls.
type bots struct{}

func (*bots) register(*game)          {}
func (*bots) start()                  {}
func (*bots) tick()                   {}
func (*bots) command([]string) bool   { return false }
func (*bots) disconnect(sim.EntityID) {}
