package cvar

// The variables for effects that the client makes.
const (
	RMarks = "r_marks"
	RSmoke = "r_smoke"
)
