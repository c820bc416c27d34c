package client

import "fmt"

// gameCommands are run by a server's game. Any word that the console does not know is
// sent there too; naming these gives them help and completion, and keeps their keys
// quiet in a demo.
var gameCommands = map[string]string{
	"use":      "ITEM: Take up a weapon or use an item.",
	"drop":     "ITEM: Drop a weapon or an item.",
	"weapnext": "Take up the next weapon.",
	"weapprev": "Take up the previous weapon.",
	"weaplast": "Take up the weapon that you held before.",
	"inven":    "Show or hide the inventory.",
	"invnext":  "Select the next item.",
	"invprev":  "Select the previous item.",
	"invuse":   "Use the selected item.",
	"invdrop":  "Drop the selected item.",
	"score":    "Show or hide the scores.",
	"say":      "TEXT: Talk to everyone.",
	"say_team": "TEXT: Talk to your team.",
	"wave":     "NUMBER: Make a gesture, from 0 to 4.",
	"kill":     "Die.",
	"give":     "ITEM|all: Cheat: get something.",
	"god":      "Cheat: take no damage.",
	"noclip":   "Cheat: fly through walls.",
	"notarget": "Cheat: go unnoticed by monsters.",
}

func (c *Client) declareGameCommands() {
	for name, help := range gameCommands {
		c.console.Command(name, help, func(args []string) error {
			if sent := c.link.ForwardOnArrival(append([]string{name}, args...)); !sent && c.input.topLayer() != nil {
				return fmt.Errorf("%s: you are not in a game", name)
			}
			return nil
		})
	}
}
