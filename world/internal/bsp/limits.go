package bsp

// The limits of a map. docs/limits.md lists them.
const (
	MaxFileSize     = 1 << 30
	MaxCoordinate   = 1 << 24
	MaxTreeDepth    = 1024
	MaxFaceCorners  = 1024
	MaxVertices     = 1 << 23 // over all faces, after patches are tessellated
	MaxReferences   = 1 << 25 // from leaves to faces, and through brushes to their sides
	MaxLightmapSide = 2046
	MaxLuxels       = 1 << 25 // over all faces, not counting styles
	MaxClusters     = 1 << 15 // a map with more is drawn without visibility
	MaxAreas        = 1 << 16
	MaxPortals      = 1 << 16
)
