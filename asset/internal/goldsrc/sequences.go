package goldsrc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/shape"
	"github.com/q2vk/q2vk/asset/internal/skeleton"
)

const (
	boneSize        = 112
	sequenceSize    = 176
	channelsPerBone = 6 // a position, then angles
	framesPerSecond = 10
	// maxSequenceFrames bounds the runs that are walked to find one frame.
	maxSequenceFrames = 2048
)

func (d *decoder) readBones() (err error) {
	d.bones, err = table(d.data, "bones", d.data[140:], boneSize, skeleton.MaxBones)
	return err
}

// playSequences warns of those that it leaves out: their own file is missing, or they pass the limits.
func (d *decoder) playSequences() error {
	sequences, err := table(d.data, "sequences", d.data[164:], sequenceSize, shape.MaxFrames)
	if err != nil {
		return err
	}
	vertices := 1
	for _, mesh := range d.vertices {
		vertices += len(mesh)
	}
	room, files := min(shape.MaxFrames, shape.MaxPoses/8/vertices), map[int][]byte{0: d.data}
	var lost int
	var fileErr, roomErr error
	for sequence := range slices.Chunk(sequences, sequenceSize) {
		group := field.Int32(sequence, 156)
		if _, tried := files[group]; !tried {
			files[group], err = d.beside(fmt.Sprintf("%02d.mdl", group))
			fileErr = cmp.Or(fileErr, err)
		}
		frames := keyframes(sequence)
		fits := len(d.model.Frames)+len(frames) <= room
		if !fits {
			roomErr = fmt.Errorf("it has room for %d frames", room)
		}
		if files[group] == nil || !fits {
			lost++
			continue
		}
		name := field.Name(sequence[:32])
		for i, frame := range frames {
			if err := d.addFrame(fmt.Sprintf("%s_%02d", name, i), files[group], field.Int32(sequence, 124), frame); err != nil {
				return fmt.Errorf("sequence %q: %w", name, err)
			}
		}
	}
	if why := errors.Join(fileErr, roomErr); why != nil {
		reasons := strings.ReplaceAll(why.Error(), "\n", "; ")
		d.model.Warning = fmt.Sprintf("%d of its %d sequences are left out: %s", lost, len(sequences)/sequenceSize, reasons)
	}
	if len(d.model.Frames) == 0 {
		return d.addFrame("rest", make([]byte, 2*channelsPerBone*skeleton.MaxBones), 0, 0)
	}
	return nil
}

// keyframes returns the frames of a sequence that fall on tenths of a second.
func keyframes(sequence []byte) (frames []int) {
	last, rate := min(field.Int32(sequence, 56), maxSequenceFrames)-1, field.Float(sequence, 32)
	if usable := rate >= 1 && rate <= 1000; !usable {
		rate = framesPerSecond
	}
	for at := float32(0.5); int(at) <= last; at += rate / framesPerSecond {
		frames = append(frames, int(at))
	}
	return frames
}

func (d *decoder) addFrame(name string, file []byte, offset, frame int) error {
	joints := make([]skeleton.Joint, len(d.bones)/boneSize)
	if _, err := field.Table(file, "animated bones", offset, len(joints), 2*channelsPerBone); err != nil {
		return err
	}
	for i := range joints {
		bone, start := d.bones[i*boneSize:], offset+2*channelsPerBone*i
		var values [channelsPerBone]float32
		for channel := range values {
			values[channel] = field.Float(bone, 64+4*channel)
			if skip := field.Uint16(file, start+2*channel); skip != 0 {
				change, err := skeleton.Sample(file, start+skip, frame)
				if err != nil {
					return err
				}
				values[channel] += change * field.Float(bone, 88+4*channel)
			}
		}
		joints[i] = skeleton.Joint{Parent: field.Int32(bone, 32), Position: mgl32.Vec3(values[:3]), Rotation: skeleton.Euler(mgl32.Vec3(values[3:]))}
	}
	pose, err := skeleton.Pose(joints)
	if err != nil {
		return err
	}
	d.model.Frames = append(d.model.Frames, name)
	for i, vertices := range d.vertices {
		mesh := &d.model.Meshes[i]
		for _, v := range vertices {
			mesh.Positions = append(mesh.Positions, pose[v.bone].Mul4x1(v.position.Vec4(1)).Vec3())
			mesh.Normals = append(mesh.Normals, shape.Unit(pose[v.normalBone].Mul4x1(v.normal.Vec4(0)).Vec3()))
		}
	}
	return nil
}
