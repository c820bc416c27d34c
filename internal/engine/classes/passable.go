package classes

// IsPassable reports whether a brush entity that shows stops nothing, given its "solidity" key.
func IsPassable(class, solidity string) bool {
	const neverSolid = "1"
	return class == "func_illusionary" || class == "func_brush" && solidity == neverSolid
}
