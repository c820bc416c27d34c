package effects

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// A shot is what is seen and heard at a weapon when it fires.
type shot struct {
	light          mgl32.Vec3
	boost          float32       // to the light's radius
	length         time.Duration // of the light; zero is a blink
	sounds         []string      // one of them for each round
	rounds         int           // spread over an animation tick; zero is one
	reload         string        // follows an animation tick later
	loud           bool          // heard in the whole level
	casing         casingKind
	smoky          bool
	dusty          bool
	particleColors shades // of the particles around a player who comes or goes
}

type casingKind uint8

const (
	noCasing casingKind = iota
	brass
	hull
)

var (
	rattle = []string{
		"weapons/machgf1b.wav", "weapons/machgf2b.wav", "weapons/machgf3b.wav", "weapons/machgf4b.wav", "weapons/machgf5b.wav",
	}
	blasterShot = []string{"weapons/blastf1a.wav"}
	hyperShot   = []string{"weapons/hyprbf1a.wav"}
	thump       = []string{"weapons/grenlf1a.wav"}
	disruption  = []string{"weapons/disint2.wav"}
)

var playerShots = map[protocol.FlashKind]*shot{
	protocol.FlashBlaster:      {light: yellowLight, sounds: blasterShot},
	protocol.FlashHyperblaster: {light: yellowLight, sounds: hyperShot},
	protocol.FlashShotgun:      {light: yellowLight, sounds: []string{"weapons/shotgf1b.wav"}, reload: "weapons/shotgr1b.wav", casing: hull},
	protocol.FlashSuperShotgun: {light: yellowLight, sounds: []string{"weapons/sshotf1b.wav"}, casing: hull},
	protocol.FlashMachinegun:   {light: yellowLight, sounds: rattle, casing: brass},
	protocol.FlashChaingun1:    {light: mgl32.Vec3{1, 0.25, 0}, sounds: rattle, casing: brass},
	protocol.FlashChaingun2:    {light: orangeLight, boost: 25, sounds: rattle, rounds: 2, casing: brass},
	protocol.FlashChaingun3:    {light: yellowLight, boost: 50, sounds: rattle, rounds: 3, casing: brass},
	protocol.FlashGrenade:      {light: orangeLight, sounds: thump, reload: "weapons/grenlr1b.wav"},
	protocol.FlashRocket:       {light: flameLight, sounds: []string{"weapons/rocklf1a.wav"}, reload: "weapons/rocklr1b.wav"},
	protocol.FlashRailgun:      {light: railLight, sounds: []string{"weapons/railgf1a.wav"}},
	protocol.FlashBFG:          {light: greenLight, sounds: []string{"weapons/bfg__f1y.wav"}},
	protocol.FlashLogin:        {light: greenLight, sounds: thump, particleColors: green},
	protocol.FlashLogout:       {light: redLight, sounds: thump, particleColors: rust},
	protocol.FlashRespawn:      {light: yellowLight, sounds: thump, particleColors: yellow},

	protocol.FlashBlueHyperblaster: {light: blueLight, sounds: hyperShot},
	protocol.FlashPhalanx:          {light: pinkLight, sounds: []string{"weapons/plasshot.wav"}},
	protocol.FlashIonRipper:        {light: pinkLight, sounds: []string{"weapons/rippfire.wav"}},
	protocol.FlashETFRifle:         {light: mgl32.Vec3{0.9, 0.7, 0}, sounds: []string{"weapons/nail1.wav"}},
	protocol.FlashShotgun2:         {light: yellowLight, sounds: []string{"weapons/shotg2.wav"}, casing: hull},
	protocol.FlashHeatBeam:         {light: yellowLight, length: animationTick},
	protocol.FlashBlaster2:         {light: greenLight, sounds: blasterShot},
	protocol.FlashTracker:          {light: darkness, sounds: disruption},
	protocol.FlashNuke1:            {light: redLight, length: animationTick},
	protocol.FlashNuke2:            {light: yellowLight, length: animationTick},
	protocol.FlashNuke4:            {light: blueLight, length: animationTick},
	protocol.FlashNuke8:            {light: mgl32.Vec3{0, 1, 1}, length: animationTick},
}

func gunfire(sounds ...string) shot {
	return shot{light: yellowLight, sounds: sounds, smoky: true, dusty: true, casing: brass}
}

func bolt(sound string) shot { return shot{light: yellowLight, sounds: []string{sound}} }

func rocket(sound string) shot { return shot{light: flameLight, sounds: []string{sound}} }

func (r shot) heardEverywhere() shot {
	r.loud = true
	return r
}

// muzzles lists the numbers from one to another.
func muzzles(first, last protocol.Muzzle, more ...protocol.Muzzle) []protocol.Muzzle {
	for m := first; m <= last; m++ {
		more = append(more, m)
	}
	return more
}

var monsterShots = []struct {
	muzzles []protocol.Muzzle
	shot
}{
	{muzzles(1, 3), bolt("tank/tnkatck3.wav")},
	{muzzles(4, 22), gunfire("tank/tnkatk2a.wav", "tank/tnkatk2b.wav", "tank/tnkatk2c.wav", "tank/tnkatk2d.wav", "tank/tnkatk2e.wav")},
	{muzzles(23, 25), rocket("tank/tnkatck1.wav")},
	{append(muzzles(26, 38, 141), muzzles(63, 69)...), gunfire("infantry/infatck1.wav")},
	{muzzles(39, 40, 83, 86, 89, 92, 95, 98, 143), bolt("soldier/solatck2.wav")},
	{muzzles(41, 42, 84, 87, 90, 93, 96, 99), shot{light: yellowLight, sounds: []string{"soldier/solatck1.wav"}, smoky: true, casing: hull}},
	{muzzles(43, 44, 85, 88, 91, 94, 97, 100), gunfire("soldier/solatck3.wav")},
	{muzzles(45, 52), gunfire("gunner/gunatck2.wav")},
	{muzzles(53, 56), shot{light: orangeLight, sounds: []string{"gunner/gunatck3.wav"}}},
	{muzzles(57, 57, 142), rocket("chick/chkatck2.wav")},
	{muzzles(58, 59), bolt("flyer/flyatck3.wav")},
	{muzzles(60, 60), bolt("medic/medatck1.wav")},
	{muzzles(61, 61, 119, 147, 150), shot{light: railLight}},
	{muzzles(62, 62), bolt("hover/hovatck1.wav")},
	{append(muzzles(70, 72, 191), muzzles(78, 81)...), rocket("tank/rocket.wav")},
	{muzzles(73, 77, 138, 152), gunfire("infantry/infatck1.wav").heardEverywhere()},
	{muzzles(82, 82), bolt("floater/fltatck1.wav")},
	{muzzles(101, 101, 132), shot{light: mgl32.Vec3{0.5, 1, 0.5}}},
	{muzzles(102, 118), bolt("makron/blaster.wav")},
	{muzzles(120, 125), gunfire("boss3/xfire.wav")},
	{append(muzzles(126, 131, 139, 153), muzzles(133, 137)...), gunfire()},
	{muzzles(156, 190, 144, 145, 146, 149), shot{light: greenLight, sounds: []string{"tank/tnkatck3.wav"}}},
	{muzzles(148, 148), shot{light: darkness, sounds: disruption}},
	{muzzles(195, 210, 151), shot{light: yellowLight, boost: 130, length: 2 * animationTick}},
}

// MuzzleFlash shows a player's shot, arrival or departure.
func (s *System) MuzzleFlash(m *protocol.MuzzleFlash, player *sim.EntityState) {
	fired := playerShots[m.Kind]
	if fired == nil {
		return
	}
	forward, right, _ := exact.AngleVectors(player.Angles)
	s.fire(fired, player, player.Origin.Add(forward.Mul(18)).Add(right.Mul(16)), m.Silenced)
	if fired.particleColors.count > 0 {
		cloud := arrival.in(fired.particleColors)
		s.burst(&cloud, player.Origin, up, 500)
	}

	breech := player.Origin.Add(forward.Mul(12)).Add(right.Mul(8)).Add(up.Mul(10))
	if v := &s.viewer; player.Number == v.Entity {
		forward, right = v.Forward, v.Right.Mul(cmp.Or(v.Hand, 1))
		breech = v.Eye.Add(forward.Mul(16)).Add(v.Right.Mul(6 * v.Hand)).Sub(v.Up.Mul(7))
	}
	s.eject(fired, breech, forward, right)
}

// MonsterFlash shows a monster's shot.
func (s *System) MonsterFlash(m *protocol.MonsterFlash, monster *sim.EntityState) {
	for i := range monsterShots {
		if fired := &monsterShots[i]; slices.Contains(fired.muzzles, m.Muzzle) {
			forward, right, _ := exact.AngleVectors(monster.Angles)
			offset := m.Muzzle.Offset()
			muzzle := monster.Origin.Add(forward.Mul(offset[0])).Add(right.Mul(offset[1])).Add(up.Mul(offset[2]))
			s.fire(&fired.shot, monster, muzzle, false)
			s.eject(&fired.shot, muzzle.Sub(forward.Mul(8)), forward, right)
			return
		}
	}
}

func (s *System) fire(fired *shot, shooter *sim.EntityState, muzzle mgl32.Vec3, silenced bool) {
	light := renderer.Light{Origin: muzzle, Radius: 200 + fired.boost + s.upTo(31), Color: fired.light}
	cue := voiceOf(shooter, mixer.Weapon)
	if silenced {
		light.Radius, cue.Volume = light.Radius-100, 0.2
	}
	if fired.loud {
		cue.Falloff = mixer.Everywhere
	}
	s.startFlash(shooter.Number, light, cmp.Or(fired.length, blink))
	rounds := max(fired.rounds, 1)
	for round := range rounds {
		cue.Delay = animationTick * time.Duration(round) / time.Duration(rounds)
		s.playOneOf(fired.sounds, cue)
	}
	if fired.reload != "" {
		cue.Channel, cue.Delay = mixer.Auto, animationTick
		s.level.Play(fired.reload, cue)
	}
	if fired.smoky && s.Options.Puffs {
		s.startBlast(&spark, muzzle, up)
		s.billowOut(&gunSmoke, muzzle, mgl32.Vec3{}, 2, 1)
		return
	}
	if fired.dusty {
		cloud := puff.in(dust)
		s.burst(&cloud, muzzle, mgl32.Vec3{}, 40)
	}
	if fired.smoky {
		s.smokeAndSpark(muzzle)
	}
}

// Files names the models and sounds that effects often use, to be loaded before
// play. Rare ones load when they are first needed.
func Files() (models, sounds []string) {
	sounds = append(slices.Concat(footsteps, crackles), "player/land1.wav", "items/respawn1.wav", "misc/tele1.wav")
	for _, hit := range impacts {
		sounds = append(sounds, hit.sounds...)
	}
	for _, fired := range playerShots {
		sounds = append(sounds, fired.sounds...)
		if fired.reload != "" {
			sounds = append(sounds, fired.reload)
		}
	}
	slices.Sort(sounds)
	return []string{impactModel, smokeModel, flashModel, fireballModel, bfgSprite, tongueModel}, slices.Compact(sounds)
}
