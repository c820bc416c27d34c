//go:build !amd64

package span

const hasAVX2 = false

// Nothing calls the vector loops on this processor.
var (
	repeatNearest, repeatBilinear, clampNearest, clampBilinear, warpNearest, warpBilinear func(*uint32, int, *uint32, uint32, uint32, ...float32)

	shadeAVX2, addPointLightAVX2 func(*float32, int, *float32)
	interpolateAVX2              func(*float32, int, float32, float32)
	unpackAVX2                   func(*float32, int, *uint32)
	betweenAVX2                  func(*float32, int, *float32, *float32, float32)
	brightenAVX2, modulateAVX2   func(*uint32, int, *float32, float32, float32)
	mixAVX2                      func(*uint32, int, *uint32, float32, float32)
	coverAVX2, overAVX2, addAVX2 func(*uint32, int, *float32, *uint32, float32, float32, uint32)
)
