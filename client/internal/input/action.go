package input

import (
	"slices"
	"strconv"

	"github.com/q2vk/q2vk/console"
)

type actionID uint8

const (
	forward actionID = iota
	back
	moveLeft
	moveRight
	moveUp
	moveDown
	turnLeft
	turnRight
	lookUp
	lookDown
	strafe
	speed
	attack
	use
	mouseLook
	keyLook
	actionCount
)

var actionNames = [actionCount]struct{ name, help string }{
	forward:   {"forward", "Move forward"},
	back:      {"back", "Move back"},
	moveLeft:  {"moveleft", "Step left"},
	moveRight: {"moveright", "Step right"},
	moveUp:    {"moveup", "Jump, or swim up"},
	moveDown:  {"movedown", "Crouch, or swim down"},
	turnLeft:  {"left", "Turn left"},
	turnRight: {"right", "Turn right"},
	lookUp:    {"lookup", "Look up"},
	lookDown:  {"lookdown", "Look down"},
	strafe:    {"strafe", "Step sideways instead of turning"},
	speed:     {"speed", "Walk instead of running, or with cl_run 0 run"},
	attack:    {"attack", "Fire"},
	use:       {"use", "Press the use button, which some mods read"},
	mouseLook: {"mlook", "Look up and down with the mouse, when freelook is 0"},
	keyLook:   {"klook", "Look up and down with the forward and back keys"},
}

// An action is on while any key holds it. Commands see each change in turn, so a tap
// shorter than a command still counts, and so does the gap between two taps.
type action struct {
	holders []int
	sent    bool // in the last command
	changes int  // that no command has seen yet
}

// maxChanges keeps a burst of taps from trailing on after the keys are still.
const maxChanges = 4

func (a *action) register(c *console.Console, name, help string) {
	c.Command("+"+name, help+".", func(args []string) error {
		holder, _ := holderOf(args)
		a.hold(holder)
		return nil
	})
	c.Command("-"+name, "End +"+name+".", func(args []string) error {
		holder, named := holderOf(args)
		a.update(slices.DeleteFunc(a.holders, func(h int) bool { return h == holder || !named }))
		return nil
	})
}

func holderOf(args []string) (key int, named bool) {
	if len(args) == 0 {
		return 0, false
	}
	key, err := strconv.Atoi(args[0])
	return key, err == nil
}

func (a *action) hold(holder int) {
	const mostHolders = 16
	if !slices.Contains(a.holders, holder) && len(a.holders) < mostHolders {
		a.update(append(a.holders, holder))
	}
}

func (a *action) update(holders []int) {
	if a.held() != (len(holders) > 0) {
		a.changes++
		if a.changes > maxChanges {
			a.changes -= 2
		}
	}
	a.holders = holders
}

func (a *action) held() bool { return len(a.holders) > 0 }

// on is what the next command will see.
func (a *action) on() bool { return a.sent != (a.changes > 0) }

func (a *action) advance() {
	a.sent, a.changes = a.on(), max(a.changes-1, 0)
}
