package emitters

import "github.com/go-gl/mathgl/mgl32"

// Cells describes the grid of cubes that [Lighting.Candidates] keeps a list for: its lowest
// corner, a cube's width, and how many there are along each axis.
func (l *Lighting) Cells() (origin mgl32.Vec3, width float32, size [3]int) {
	coarse := l.grid.coarse()
	return coarse.origin.array(), coarse.step, [3]int{int(coarse.size[0]), int(coarse.size[1]), int(coarse.size[2])}
}
