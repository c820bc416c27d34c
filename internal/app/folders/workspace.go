package folders

// Workspace is the folders and the open search path that a command works with.
type Workspace struct {
	Layout
	*Search
}
