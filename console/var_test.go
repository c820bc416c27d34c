package console_test

import (
	"math"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

func TestValueSetBeforeDeclarationIsKept(t *testing.T) {
	c, _ := newConsole()
	execute(t, c, "set FOV 110; set version mine; set wallhack 1")
	fov := c.Var("fov", "90", 0, "")
	if fov.Int() != 110 || fov.Default() != "90" || c.Var("Fov", "1", 0, "") != fov {
		t.Errorf("fov is %v with default %v", fov, fov.Default())
	}
	if c.Var("version", "1", console.ReadOnly, "").String() != "1" || c.Var("wallhack", "0", console.Cheat, "").Bool() {
		t.Error("setting a variable early got round its flags")
	}
}

func TestNumbers(t *testing.T) {
	v := console.New(nil).Var("n", "", 0, "")
	for text, want := range map[string]float32{"2.5": 2.5, " -3 ": -3, "0,25": 0.25, "On": 1, "off": 0, "nan": 0, "inf": 0, "1e99": 0, "x": 0} {
		v.Set(text)
		if v.Float() != want || v.Bool() != (want != 0) || v.Int() != int(want) {
			t.Errorf("%q reads as %v, %v, %v", text, v.Float(), v.Int(), v.Bool())
		}
	}
	v.Set("1e30")
	if v.Int() != math.MaxInt32 {
		t.Errorf("1e30 reads as %d", v.Int())
	}
}

func TestLatchedWaits(t *testing.T) {
	c, _ := newConsole()
	skill := c.Var("skill", "1", console.Latched, "")
	execute(t, c, "skill 3")
	if skill.Int() != 1 || skill.Pending() != "3" {
		t.Errorf("skill is %v, pending %v", skill, skill.Pending())
	}
	c.ApplyLatched()
	if skill.Int() != 3 {
		t.Errorf("skill is %v", skill)
	}
	execute(t, c, "skill 0; skill 3")
	c.ApplyLatched()
	if skill.Int() != 3 {
		t.Errorf("skill is %v after the change was taken back", skill)
	}
}

func TestCheatAndReadOnly(t *testing.T) {
	c, _ := newConsole()
	cheat := c.Var("wallhack", "0", console.Cheat, "")
	c.Var("version", "1", console.ReadOnly, "")
	for _, line := range []string{"wallhack 1", "toggle wallhack", "version 2", "seta version 2"} {
		if c.Execute(line) == nil {
			t.Errorf("%s was allowed", line)
		}
	}
	c.AllowCheats(true)
	execute(t, c, "wallhack 1")
	c.AllowCheats(false)
	if cheat.Bool() {
		t.Error("the cheat outlasted its permission")
	}
}

func TestSecretNeverShows(t *testing.T) {
	c, printed := newConsole()
	secret := c.Var("rcon_password", "", console.Secret, "The key.")
	c.Submit(`/set RCON_PASSWORD "swordfish" s`)
	c.Run()
	execute(t, c, "rcon_password; cvarlist; help key; echo $rcon_password")
	shown := printed.String() + strings.Join(c.History(), "") + string(c.Config())
	if secret.String() != "swordfish" || strings.Contains(shown, "swordfish") || secret.Flags()&console.Serverinfo != 0 {
		t.Errorf("the secret is %q with flags %b, and this was shown:\n%s", secret, secret.Flags(), shown)
	}
}

func TestChangesAreCountedByFlag(t *testing.T) {
	c, _ := newConsole()
	name := c.Var("name", "Player", console.Userinfo, "")
	execute(t, c, "name Ranger; name Ranger; set team red u")
	if user, server := c.Changes(console.Userinfo), c.Changes(console.Serverinfo); name.Changes() != 1 || user != 2 || server != 0 {
		t.Errorf("changes: %d of name, %d of userinfo, %d of serverinfo", name.Changes(), user, server)
	}
}

func TestIdleFrameAllocatesNothing(t *testing.T) {
	c, _ := newConsole()
	v := c.Var("fov", "90", console.Archive, "")
	if allocations := allocs.Count(10, func() {
		c.Run()
		_, _, _ = v.Float(), c.Lookup("fov"), c.Changes(console.Archive)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
