package client

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/script"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// places are the named locations of a map, read when they are first asked for.
type places struct {
	console    *console.Console
	level      *levelLoader
	status     func() Status
	currentMap func() string

	reach, inSight *console.Var
	mapName, home  string // that the list was read for
	list           script.Locations
}

func (p *places) declare() {
	p.reach = p.console.Var("loc_dist", "500", 0, "How far away a location may be to name a point.")
	p.inSight = p.console.Var("loc_trace", "0", 0, "1 names a point only by a location in sight of it.")
	p.console.Macro("loc_here", "The location nearest to you.", func() string { return p.name(0) })
	p.console.Macro("loc_there", "The location nearest to what you aim at.", func() string { return p.name(8192) })
	p.console.Command("loc", "add NAME|set NAME|del|list|save: Edit the map's locations, at the place where you stand.", p.edit).Yield()
}

func (p *places) locations() *script.Locations {
	if name := p.currentMap(); name != p.mapName || p.level.folder.Home != p.home {
		list, err := script.ReadLocations(p.level.folder.Files, "locs/"+name+".loc")
		if err != nil {
			p.level.warn(err.Error())
		}
		p.mapName, p.home, p.list = name, p.level.folder.Home, list
	}
	return &p.list
}

// nearest looks around the point that is up to some distance along the view. It returns -1 for none.
func (p *places) nearest(ahead float32) int {
	status := p.status()
	if status.Level == "" {
		return -1
	}
	trace := func(from, to mgl32.Vec3) world.Trace {
		return p.level.current.Level.Trace(world.Sweep{Start: from, End: to, Mask: world.Solid})
	}
	point := status.Origin
	if ahead > 0 {
		forward, _, _ := exact.AngleVectors(status.View.Angles)
		point = trace(status.View.Origin, status.View.Origin.Add(forward.Mul(ahead))).End
	}
	return p.locations().Nearest(point, p.reach.Float(), func(at mgl32.Vec3) bool { return !p.inSight.Bool() || trace(point, at).Fraction == 1 })
}

func (p *places) name(ahead float32) string {
	if nearest := p.nearest(ahead); nearest >= 0 {
		return (*p.locations())[nearest].Name
	}
	return "unknown"
}

func (p *places) edit(args []string) error {
	if p.status().Level == "" {
		return errors.New("loc: you are not in a level")
	}
	verb, name, _ := strings.Cut(strings.Join(args, " "), " ")
	switch list, nearest := p.locations(), p.nearest(0); {
	case verb == "add" && name != "":
		*list = append(*list, script.Location{At: p.status().Origin, Name: name})
	case verb == "list":
		p.console.Printf("%s", *list)
	case verb == "save":
		return userFiles{p.console, p.home}.write("locs", p.currentMap()+".loc", list.String())
	case verb != "del" && (verb != "set" || name == ""):
		return errors.New("usage: loc add NAME|set NAME|del|list|save")
	case nearest < 0:
		return errors.New("loc: no location is within loc_dist")
	case verb == "del":
		*list = slices.Delete(*list, nearest, nearest+1)
	default:
		(*list)[nearest].Name = name
	}
	return nil
}
