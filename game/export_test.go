package game

// The play-through finds its way as bots do.
var (
	TerrainOf = terrainOf
	PoseOf    = poseOf
)
