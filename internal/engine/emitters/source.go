package emitters

import (
	"encoding/binary"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// The names under which a Source level embeds its lump of lights, by the lump's version.
// Version 1 has a vector more in each record.
var worldLightLumps = [2]string{"worldlights.0", "worldlights.1"}

type worldLightKind int32

const (
	surfaceWorldLight worldLightKind = iota
	pointWorldLight
	spotWorldLight
	sunWorldLight
	linearWorldLight
	skyWorldLight
)

// A record of the lump is these two, in version 1 with a shadow's offset between.
type (
	worldLightPlace struct{ Origin, Intensity, Normal mgl32.Vec3 }
	worldLightShape struct {
		_                              int32 // cluster
		Kind                           worldLightKind
		Style                          int32
		Inner, Outer, Exponent, Radius float32
		Falloff                        [3]float32
		_                              [3]int32 // flags, texture and owner
	}
)

func (r *reader) worldLights() (list []Emitter) {
	for version, name := range worldLightLumps {
		list = append(list, decodeWorldLights(r.level.Embedded(name), version, &r.faults)...)
	}
	return list
}

func decodeWorldLights(lump []byte, version int, faults *faults) (list []Emitter) {
	const placeSize, offsetSize, shapeSize = 36, 12, 52
	size := placeSize + version*offsetSize + shapeSize
	if len(lump)%size != 0 {
		faults.add("lump", fmt.Sprintf("ignoring the world lights: %d bytes are not whole records of %d", len(lump), size))
		return nil
	}
	for i := range min(len(lump)/size, maxEntityLights) {
		var place worldLightPlace
		var shape worldLightShape
		record := lump[i*size:][:size]
		_, _ = binary.Decode(record, binary.LittleEndian, &place) // the record is long enough
		_, _ = binary.Decode(record[size-shapeSize:], binary.LittleEndian, &shape)
		if shape.Kind == skyWorldLight || vecOf(place.Intensity).peak() <= 0 {
			continue // sky faces stand for the one, and the other only darkens
		}
		if e := worldLight(place, shape); e.valid() && shape.Kind >= 0 && shape.Kind < skyWorldLight {
			list = append(list, e)
		} else {
			faults.add("lump", fmt.Sprintf("ignoring world light %d: its numbers are out of range", i))
		}
	}
	return list
}

func worldLight(place worldLightPlace, shape worldLightShape) Emitter {
	normal, color := vecOf(place.Normal).unit(), vecOf(place.Intensity).most(vec{})
	e := pointLight(vecOf(place.Origin), color, 255, uint8(shape.Style))
	if shape.Radius > 0 {
		e.Reach = 4 * shape.Radius // a sharp end, for which a slow fade stands
	}
	switch shape.Kind {
	case sunWorldLight:
		e = sunLight(normal, color, 255, 0)
	case surfaceWorldLight:
		e.Kind, e.Direction, e.Cone = Area, normal.array(), lambert
		e.Position = vecOf(place.Origin).add(normal).array()
		e.fadeInversely(2, 1)
	case linearWorldLight:
		e.Reach = shape.Falloff[1]
	case spotWorldLight:
		e.Kind, e.Direction, e.Cone = Spot, normal.array(), [2]float32{shape.Outer, max(shape.Inner, shape.Outer+0.01)}
		fallthrough
	default:
		e.Falloff = shape.Falloff
		e.Falloff[0] = max(e.Falloff[0], e.Radius*(e.Falloff[1]+e.Radius*e.Falloff[2]), 1e-3)
	}
	return afterGamma(e)
}

// afterGamma approximates an emitter of a compiler that sums linear light and then
// encodes it with a gamma near 2, with 1 stored as half of white.
func afterGamma(e Emitter) Emitter {
	for i, channel := range e.Color {
		e.Color[i] = sqrt(max(channel, 0)) / 2
	}
	// This matches the root of the falloff at the bulb, at a room's width, and far away.
	const room = 256
	constant, linear, quadratic := e.Falloff[0], e.Falloff[1], e.Falloff[2]
	slope := sqrt(quadratic + linear/room)
	e.Falloff = [3]float32{sqrt(constant), slope, 0}
	e.Wrap = 0.35 // the line that is nearest to the root of a cosine
	return e
}
