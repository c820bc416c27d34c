package monster_test

import (
	"testing"
	"time"
)

func TestAWideMonsterReachesAPlayerOffItsCorner(t *testing.T) {
	s := hall(t, "monster_gladiator origin=0,0,24 angle=45")
	p := join(s, 60, 58)
	within(t, s, 5*time.Second, "the cleaver fell", func() bool { return p.Health < stamina })
}
