package matchhud

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/exact"
)

const announcementTime = 2500 * time.Millisecond

// announcement is the latest news of the flags.
type announcement struct {
	timer
	text    string
	ink     color.NRGBA
	capture bool
}

// noteFlags announces what has become of the flags since they were last noted.
func (h *HUD) noteFlags() {
	if !h.Active() {
		return
	}
	h.read(h.Level)
	now, before := h.Level.Time(), h.sides
	h.sides = h.teams.Sides
	for _, team := range teams.Both {
		was, is := before[team], h.sides[team]
		if was.Flag == "" || was.Flag == teams.NoFlag || was == is {
			continue
		}
		news := announcement{timer: timer{now, announcementTime}, text: h.newsOf(team, was, is), ink: teamInks[team], capture: is.Score > was.Score}
		// A capture also sends a flag home, which is no news.
		if news.text != "" && (news.capture || !h.news.capture || h.news.start != now) {
			h.news = news
		}
	}
}

// newsOf words a change to a team's side, for the player who is shown.
func (h *HUD) newsOf(team teams.Team, was, is teams.Side) string {
	flag, scorers := "The "+team.String()+" flag", teamNames[team]
	if h.shown.plays() && h.shown.team == team {
		flag, scorers = "Your flag", "Your team"
	} else if h.shown.plays() {
		flag = "Their flag"
	}
	switch {
	case is.Score > was.Score:
		return scorers + " scores"
	case is.Flag == was.Flag || is.Carrier == int(h.shown.id) && is.Flag == teams.Taken: // its carrier has a prompt
		return ""
	case is.Flag == teams.Taken:
		return flag + " is taken"
	case is.Flag == teams.Dropped:
		return flag + " is loose"
	}
	return flag + " is back"
}

func (h *HUD) drawNews() {
	if opacity := 6 * h.news.left(h.Level.Time()); opacity > 0 {
		style := largeText
		if h.news.capture {
			style = hugeText
		}
		h.drawLabel(h.painter.Size.Y*27/100, h.news.text, style.In(h.news.ink), opacity)
	}
}

// drawMarker shows the way to the base that the player should make for: the enemy's, or
// its own while it has their flag. One that is out of view is marked at that side of the screen.
func (h *HUD) drawMarker(view *renderer.View) {
	const radius, inset, overhead, near = 11, 24, 72, 160
	if text := h.Level.Config(teams.BasesConfig); h.basesText.changed(text) {
		h.bases, h.hasBases = teams.ParseBases(text)
	}
	team := h.shown.team.Other()
	if h.carries(h.shown) {
		team = h.shown.team
	} else if h.teams.Sides[team].Flag != teams.Home {
		return
	}
	if !h.hasBases || !h.inTeams || !h.shown.plays() {
		return
	}
	base := h.bases[team]
	way := mgl32.Vec3{float32(base[0]), float32(base[1]), float32(base[2]) + overhead}.Sub(view.Origin)
	p := &h.painter
	at := project(view, way, p.Size, image.Rect(inset, p.Size.Y/3, p.Size.X-inset, p.Size.Y*2/3))
	// It fades where it would hide what the player aims at, and once the base is in plain view.
	fromAim := at.Sub(p.Size.Div(2))
	opacity := min(0.35+float32(math.Hypot(float64(fromAim.X), float64(fromAim.Y)))/80, 1, way.Len()/near-1)
	p.Stretch(square(at, radius), h.shapes.get().disc, faded(plate, opacity))
	p.Stretch(square(at, radius-4), h.shapes.get().flag, faded(teamInks[team], opacity))
}

// project returns where a direction from the eye is on a screen, or the nearest place within bounds.
func project(view *renderer.View, way mgl32.Vec3, screen image.Point, within image.Rectangle) image.Point {
	forward, right, up := exact.AngleVectors(view.Angles)
	aside, above, depth := way.Dot(right), way.Dot(up), way.Dot(forward)
	if depth < 1 { // behind the eye, only the side matters
		aside, above, depth = float32(math.Copysign(1e3, float64(aside))), 0, 1
	}
	scale := float32(screen.X) / 2 / float32(math.Tan(float64(max(view.FOV, 1))*math.Pi/360)) / depth
	x := mgl32.Clamp(float32(screen.X)/2+aside*scale, float32(within.Min.X), float32(within.Max.X))
	y := mgl32.Clamp(float32(screen.Y)/2-above*scale, float32(within.Min.Y), float32(within.Max.Y))
	return image.Pt(int(x), int(y))
}

// drawSighted names the player whom the crosshair is on.
func (h *HUD) drawSighted() {
	id := int(h.Level.PlayerState().Stats[statSighted]) - int(firstName) + 1
	if !h.inTeams || id < 1 || id >= len(h.players) || h.status.Following != 0 || !h.players[id].present {
		return
	}
	who := &h.players[id]
	h.drawLabel(h.painter.Size.Y/2+74, who.name, paint.Style{Size: smallText.Size, Color: h.inkOf(who)}, 1)
}
