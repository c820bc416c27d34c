package export

import (
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// playerParts says which tag of each part of a Quake 3 player holds the next part.
var playerParts = map[string]struct{ tag, next string }{"lower": {"tag_torso", "upper"}, "upper": {"tag_head", "head"}}

// tags returns a node for each of a model's tags, which moves with its clips.
func (m *modelExport) tags(model *asset.Model, clips []scene.Clip) (nodes []*scene.Node) {
	for _, tag := range model.Tags {
		node := &scene.Node{Name: m.names.Unique(nodeName(tag.Name))}
		node.Translation, node.Rotation = m.placeOf(tag.Poses[0])
		for _, clip := range clips {
			motion := scene.Motion{Name: clip.Name}
			for i, pose := range tag.Poses[clip.First:][:clip.Count] {
				translation, turn := m.placeOf(pose)
				motion.Add(float32(i)/clip.Rate, translation, turn)
			}
			node.Motions = append(node.Motions, motion)
		}
		if next := m.partOn(model, tag.Name); next != nil {
			node.Children = []*scene.Node{m.node(next)}
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (o *Options) placeOf(pose mgl32.Mat4) (mgl32.Vec3, mgl32.Quat) {
	axis := func(column int) mgl32.Vec4 { return scene.Unit(pose.Col(column).Vec3()).Vec4(0) }
	turn := mgl32.Mat4ToQuat(mgl32.Mat4FromCols(axis(0), axis(1), axis(2), mgl32.Vec4{3: 1}))
	return o.position(pose.Col(3).Vec3()), unitQuat(mgl32.Quat{W: turn.W, V: yUp(turn.V)})
}

// partOn returns the model beside a player's part that belongs on one of its tags, or nil.
func (m *modelExport) partOn(model *asset.Model, tag string) *asset.Model {
	name := path.Base(model.Name)
	half, _, _ := strings.Cut(stem(name), "_")
	joint, found := playerParts[half]
	if !found || joint.tag != tag {
		return nil
	}
	file := path.Join(path.Dir(model.Name), joint.next+strings.TrimPrefix(name, half))
	if _, err := fs.Stat(m.skins.library.Files(), file); err != nil || m.joined[file] {
		return nil
	}
	m.joined[file] = true
	next, err := m.skins.library.Model(file)
	if err != nil || len(next.Meshes) == 0 {
		m.leftOut.addFile("part", "that could not be loaded", file)
		return nil
	}
	return next
}
