package studio

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/skeleton"
)

const (
	boneSize      = 216
	animationSize = 100
	sequenceSize  = 212
	maxAnimations = 1 << 14
)

// trackFlags says how an animation stores one bone.
type trackFlags uint8

const (
	fixedPosition trackFlags = 1 << iota
	fixedRotation48
	movingPosition
	movingRotation
	_
	fixedRotation64
)

var errTrack = errors.New("its first animation is cut short or corrupt")

// readPose finds what moves each bone's vertices into the first frame. Only a model that was
// compiled as a static prop has them there already; most others lie a quarter turn away.
func (d *decoder) readPose() error {
	const staticProp = 0x10
	bones, err := d.mdl.records("bones", 156, 160, boneSize, skeleton.MaxBones)
	if err != nil || len(bones) == 0 || field.Int32(d.mdl, 152)&staticProp != 0 {
		return err
	}
	tracks := d.firstAnimation()
	if tracks == nil {
		d.pose = []mgl32.Mat4{mgl32.HomogRotate3DZ(math.Pi / 2)}
		return nil
	}
	joints := make([]skeleton.Joint, len(bones))
	for i, bone := range bones {
		rotation := mgl32.Quat{V: field.Vec3(bone, 44), W: field.Float(bone, 56)}
		joints[i] = skeleton.Joint{Parent: field.Int32(bone, 4), Position: field.Vec3(bone, 32), Rotation: rotation}
	}
	if err := applyTracks(joints, bones, tracks); err != nil {
		return err
	}
	d.pose, err = skeleton.Pose(joints)
	for i := range d.pose {
		toBone := mgl32.Ident4()
		for n := range 12 {
			toBone.Set(n/4, n%4, field.Float(bones[i], 96+4*n))
		}
		d.pose[i] = d.pose[i].Mul4(toBone)
	}
	return err
}

// firstAnimation returns the tracks that the first sequence starts with. It returns nil
// if they are in another file, are differences from another pose, or are stored by frame.
func (d *decoder) firstAnimation() part {
	const delta, allZeros, byFrame = 0x4, 0x20, 0x40
	animations, _ := d.mdl.records("animations", 180, 184, animationSize, maxAnimations) // the model has a shape without them
	sequences, _ := d.mdl.records("sequences", 188, 192, sequenceSize, maxAnimations)
	if len(sequences) == 0 {
		return nil
	}
	number, err := field.Table(sequences[0], "animations", field.Int32(sequences[0], 60), 1, 2)
	if err != nil || field.Uint16(number, 0) >= len(animations) {
		return nil
	}
	animation := animations[field.Uint16(number, 0)]
	place := []byte(animation[52:]) // a file's number and an offset
	if field.Int32(animation, 84) != 0 {
		place, err = field.Table(animation, "sections", field.Int32(animation, 80), 1, 8)
	}
	if err != nil || field.Int32(animation, 12)&(delta|allZeros|byFrame) != 0 || field.Int32(place, 0) != 0 {
		return nil
	}
	if offset := field.Int32(place, 4); offset > 0 && offset < len(animation) {
		return animation[offset:]
	}
	return nil
}

// applyTracks follows a list in which each track gives a bone, flags and the way to the next.
func applyTracks(joints []skeleton.Joint, bones []part, tracks part) error {
	const trackHeaderSize = 4
	for range bones {
		if len(tracks) < trackHeaderSize {
			return errTrack
		}
		number, next := int(tracks[0]), field.Uint16(tracks, 2)
		if number >= len(bones) { // an animation that moves nothing
			return nil
		}
		if err := applyTrack(&joints[number], bones[number], trackFlags(tracks[1]), tracks[trackHeaderSize:]); err != nil || next == 0 {
			return err
		}
		tracks = tracks[min(next, len(tracks)):]
	}
	return nil
}

func applyTrack(joint *skeleton.Joint, bone part, flags trackFlags, data []byte) (err error) {
	const longest = 14
	if len(data) < longest {
		data = append(data[:len(data):len(data)], make([]byte, longest)...)
	}
	switch {
	case flags&fixedRotation48 != 0:
		joint.Rotation, data = rotation48(data), data[6:]
	case flags&fixedRotation64 != 0:
		joint.Rotation, data = rotation64(data), data[8:]
	case flags&movingRotation != 0:
		angles, err := firstValues(data, field.Vec3(bone, 60), field.Vec3(bone, 84))
		if err != nil {
			return err
		}
		joint.Rotation, data = skeleton.Euler(angles), data[6:]
	}
	switch {
	case flags&fixedPosition != 0:
		joint.Position = mgl32.Vec3{half(data, 0), half(data, 2), half(data, 4)}
	case flags&movingPosition != 0:
		joint.Position, err = firstValues(data, joint.Position, field.Vec3(bone, 72))
	}
	return err
}

// firstValues adds the first frame of three channels, whose offsets start the data.
func firstValues(data []byte, rest, scale mgl32.Vec3) (mgl32.Vec3, error) {
	for axis := range rest {
		if offset := field.Int16(data, 2*axis); offset > 0 {
			change, err := skeleton.Sample(data, offset, 0)
			if err != nil {
				return rest, err
			}
			rest[axis] += change * scale[axis]
		}
	}
	return rest, nil
}

func rotation48(data []byte) mgl32.Quat {
	x, y, z := field.Uint16(data, 0), field.Uint16(data, 2), field.Uint16(data, 4)
	return completed(mgl32.Vec3{float32(x)/(1<<15) - 1, float32(y)/(1<<15) - 1, float32(z&0x7fff)/(1<<14) - 1}, z>>15 != 0)
}

func rotation64(data []byte) mgl32.Quat {
	bits := binary.LittleEndian.Uint64(data)
	part := func(i int) float32 { return float32(bits>>(21*i)&(1<<21-1))/(1<<20) - 1 }
	return completed(mgl32.Vec3{part(0), part(1), part(2)}, bits>>63 != 0)
}

// completed returns the unit quaternion with some vector part.
func completed(v mgl32.Vec3, negative bool) mgl32.Quat {
	w := float32(math.Sqrt(float64(max(1-v.Dot(v), 0))))
	if negative {
		w = -w
	}
	return mgl32.Quat{W: w, V: v}
}

// half reads a 16-bit float.
func half(data []byte, at int) float32 {
	bits := uint32(field.Uint16(data, at))
	return math.Float32frombits(bits&0x8000<<16|bits&0x7fff<<13) * 0x1p112
}
