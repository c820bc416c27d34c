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
	reach, inSight *console.Var
	mapName        string
	list           script.Locations
}

func (c *Client) declarePlaces() {
	c.scripts.places = places{
		reach:   c.console.Var("loc_dist", "500", 0, "How far away a location may be to name a point."),
		inSight: c.console.Var("loc_trace", "0", 0, "1 names a point only by a location in sight of it."),
	}
	c.console.Macro("loc_here", "The location nearest to you.", func() string { return c.placeName(0) })
	c.console.Macro("loc_there", "The location nearest to what you aim at.", func() string { return c.placeName(8192) })
	c.console.Command("loc", "add NAME|set NAME|del|list|save: Edit the map's locations, at the place where you stand.", c.editPlaces).Yield()
}

func (c *Client) locations() *script.Locations {
	p := &c.scripts.places
	if name := c.mapName(); name != p.mapName {
		list, err := script.ReadLocations(c.level.folder.Files, "locs/"+name+".loc")
		if err != nil {
			c.warnings.warn(err.Error())
		}
		p.mapName, p.list = name, list
	}
	return &p.list
}

// nearestPlace looks around the point that is up to some distance along the view. It returns -1 for none.
func (c *Client) nearestPlace(ahead float32) int {
	status, p := c.Status(), &c.scripts.places
	if status.Level == "" {
		return -1
	}
	trace := func(from, to mgl32.Vec3) world.Trace {
		return c.level.current.Level.Trace(world.Sweep{Start: from, End: to, Mask: world.Solid})
	}
	point := status.Origin
	if ahead > 0 {
		forward, _, _ := exact.AngleVectors(status.View.Angles)
		point = trace(status.View.Origin, status.View.Origin.Add(forward.Mul(ahead))).End
	}
	return c.locations().Nearest(point, p.reach.Float(), func(at mgl32.Vec3) bool { return !p.inSight.Bool() || trace(point, at).Fraction == 1 })
}

func (c *Client) placeName(ahead float32) string {
	if nearest := c.nearestPlace(ahead); nearest >= 0 {
		return (*c.locations())[nearest].Name
	}
	return "unknown"
}

func (c *Client) editPlaces(args []string) error {
	if c.Status().Level == "" {
		return errors.New("loc: you are not in a level")
	}
	verb, name, _ := strings.Cut(strings.Join(args, " "), " ")
	switch list, nearest := c.locations(), c.nearestPlace(0); {
	case verb == "add" && name != "":
		*list = append(*list, script.Location{At: c.Status().Origin, Name: name})
	case verb == "list":
		c.console.Printf("%s", *list)
	case verb == "save":
		return c.writeUserFile("locs", c.mapName()+".loc", list.String())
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
