// Package skeleton poses the bones of Half-Life's and Source's models.
package skeleton

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
)

// MaxBones limits a model.
const MaxBones = 256

// Joint is where a bone stands relative to its parent.
type Joint struct {
	Parent   int // or -1
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

// Euler converts turns about X, then Y, then Z, in radians.
func Euler(angles mgl32.Vec3) mgl32.Quat {
	return mgl32.AnglesToQuat(angles[2], angles[1], angles[0], mgl32.ZYX)
}

// Pose returns each bone's transform to the model's space.
func Pose(joints []Joint) ([]mgl32.Mat4, error) {
	pose := make([]mgl32.Mat4, len(joints))
	for i, joint := range joints {
		if joint.Parent >= i {
			return nil, fmt.Errorf("bone %d comes before its parent, %d", i, joint.Parent)
		}
		pose[i] = joint.Rotation.Normalize().Mat4()
		pose[i].SetCol(3, joint.Position.Vec4(1))
		if joint.Parent >= 0 {
			pose[i] = pose[joint.Parent].Mul4(pose[i])
		}
	}
	return pose, nil
}

var errCutShort = errors.New("an animation is cut short or corrupt")

// Sample returns one frame of the channel at an offset. A channel is runs, each of two
// bytes (the values stored and the frames covered) and those values; the last one repeats.
func Sample(file []byte, offset, frame int) (float32, error) {
	for offset >= 0 && offset <= len(file)-2 {
		stored, covered := int(file[offset]), int(file[offset+1])
		if stored == 0 || covered == 0 || offset+2+2*stored > len(file) {
			break
		}
		if frame < covered {
			return float32(field.Int16(file, offset+2+2*min(frame, stored-1))), nil
		}
		offset, frame = offset+2+2*stored, frame-covered
	}
	return 0, errCutShort
}
