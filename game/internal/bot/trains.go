package bot

import (
	"slices"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/waypoint"
	"github.com/q2vk/q2vk/server"
)

// trainOf describes a train that runs by itself round a loop, as only those can be counted on.
func trainOf(w *entity.World, e *entity.Entity, train *mover.Train) (nav.Train, bool) {
	described := nav.Train{Model: e.Brush, Box: e.Box, Speed: train.Drive.Pace.Top / entity.Seconds(entity.Frame)}
	if !train.Running || train.Toggle || e.Shape != server.ShapeBrush {
		return described, false
	}
	var corners []*entity.Entity
	for corner := w.First(train.Next); corner != nil && len(corners) <= nav.MaxStops; corner = w.First(waypoint.Of(corner).Next) {
		if first := slices.Index(corners, corner); first >= 0 {
			described.Stops = described.Stops[first:]
			return described, len(described.Stops) > 1
		}
		point := waypoint.Of(corner)
		if point.Wait < 0 || point.Teleport {
			break
		}
		corners = append(corners, corner)
		described.Stops = append(described.Stops, nav.Stop{Origin: corner.State.Origin.Sub(e.Box.Mins), Wait: point.Wait})
	}
	return described, false
}

// trainsOf returns the entities of a terrain's trains.
func trainsOf(w *entity.World, terrain *nav.Terrain) (trains []entity.Handle) {
	for _, train := range terrain.Trains {
		for e := range w.All() {
			if _, ok := e.Behaviour.(*mover.Train); ok && e.Brush == train.Model {
				trains = append(trains, e.Handle())
				break
			}
		}
	}
	return trains
}
