package teams

import (
	"fmt"

	"github.com/q2vk/q2vk/protocol"
)

// BasesConfig holds the [Bases] of a level that has flags.
var BasesConfig = protocol.GeneralConfig(506)

// Bases are where each team's flag stands when it is at home, in whole units.
type Bases [2][3]int32

func (b Bases) String() string {
	return fmt.Sprint(b[Red][0], b[Red][1], b[Red][2], b[Blue][0], b[Blue][1], b[Blue][2])
}

// ParseBases reads [Bases].
func ParseBases(text string) (b Bases, ok bool) {
	_, err := fmt.Sscan(text, &b[Red][0], &b[Red][1], &b[Red][2], &b[Blue][0], &b[Blue][1], &b[Blue][2])
	return b, err == nil
}
