package input

import (
	"strings"
	"sync"

	"github.com/q2vk/q2vk/event"
)

var labels = sync.OnceValue(func() *[event.KeyCount]string {
	var labels [event.KeyCount]string
	for key := range labels {
		name := strings.ToLower(event.Key(key).String())
		labels[key] = strings.ToUpper(name[:min(len(name), 1)]) + name[min(len(name), 1):]
	}
	labels[event.Mouse1], labels[event.Mouse2], labels[event.Mouse3] = "Left click", "Right click", "Middle click"
	labels[event.WheelUp], labels[event.WheelDown] = "Wheel up", "Wheel down"
	return &labels
})

// LabelFor names a key that runs a command, as a prompt shows it, or else the command.
// It allocates nothing.
func (b *Bindings) LabelFor(command string) string {
	if key := b.KeyFor(command, ""); key != event.KeyNone {
		return labels()[key]
	}
	return command
}
