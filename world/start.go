package world

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// spawnClasses lists the entities that a player can start at, best first.
var spawnClasses = [...]string{
	"info_player_start", "info_player_deathmatch", "info_player_coop",
	"info_player_team1", "info_player_team2", "info_player_teamspawn", "info_player_terrorist",
	"info_player_counterterrorist", "info_player_allies", "info_player_axis", "info_survivor_position",
	"team_CTF_redplayer", "team_CTF_blueplayer", "team_CTF_redspawn", "team_CTF_bluespawn",
	"info_player_intermission",
}

// EyeHeight returns how far a standing player's eye is above a spawn point.
func (f Family) EyeHeight() float32 {
	switch f {
	case HalfLife:
		return 28
	case Quake3:
		return 26
	case Source:
		return 64
	}
	return 22
}

// Start returns a good place to look at the level from: the eye of a player at a
// spawn point, or failing that a place above its widest floor.
func (l *Level) Start() (eye, angles mgl32.Vec3) {
	for _, class := range spawnClasses {
		if spawn := l.spawnPoint(class); spawn != nil {
			eye = spawn.Vec3("origin").Add(mgl32.Vec3{0, 0, l.Family.EyeHeight()})
			return eye, mgl32.Vec3{0, spawn.Angles()[1], 0}
		}
	}
	return l.overlook()
}

// spawnPoint prefers one without a name: named ones are for arriving from other levels.
func (l *Level) spawnPoint(class string) (spawn Entity) {
	for _, entity := range l.Entities {
		if entity.Get("classname") != class {
			continue
		}
		if entity.Get("targetname") == "" {
			return entity
		}
		if spawn == nil {
			spawn = entity
		}
	}
	return spawn
}

// overlook returns a view across the widest floor that has room above it.
func (l *Level) overlook() (eye, angles mgl32.Vec3) {
	if len(l.Models) == 0 {
		return eye, angles
	}
	const eyeLevel, pitch, yaw = 48, 10, 45
	eye = l.Models[0].Bounds.Center()
	var widest float32
	var shape Shape
	faces := l.Models[0].Faces
	for face := faces.First; face < faces.First+faces.Count; face++ {
		l.Shape(face, &shape)
		if len(shape.Corners) == 0 || shape.Corners[0].Normal[2] < 0.7 ||
			l.Surfaces[l.Faces[face].Surface].Flags&(SurfaceSky|SurfaceNoDraw|SurfaceSkip|SurfaceWarp) != 0 {
			continue
		}
		floor := shape.bounds()
		size := floor.Maxs.Sub(floor.Mins)
		spot := mgl32.Vec3{floor.Mins[0] + size[0]/4, floor.Mins[1] + size[1]/4, floor.Maxs[2] + eyeLevel}
		if width := min(size[0], size[1]); width > widest && l.Contents(spot)&(BlocksAll|Liquid) == 0 {
			eye, angles, widest = spot, mgl32.Vec3{pitch, yaw, 0}, width
		}
	}
	return eye, angles
}

func (s *Shape) bounds() Box {
	box := Box{s.Corners[0].Position, s.Corners[0].Position}
	for i := range s.Corners {
		for axis, x := range s.Corners[i].Position {
			box.Mins[axis], box.Maxs[axis] = min(box.Mins[axis], x), max(box.Maxs[axis], x)
		}
	}
	return box
}

// StartStyles returns the brightness of each light style when the level begins: 0 for
// the switchable lights that start off, and 1 for the rest.
func (l *Level) StartStyles() (styles [256]float32) {
	const firstSwitchable, startsOff = 32, 1
	for i := range styles {
		styles[i] = 1
	}
	for _, entity := range l.Entities {
		style := entity.Int("style")
		if strings.HasPrefix(entity.Get("classname"), "light") && style >= firstSwitchable && style < len(styles) {
			styles[style] = float32(1 - entity.Int("spawnflags")&startsOff)
		}
	}
	return styles
}
