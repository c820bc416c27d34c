// The view's ripple under water. It fades toward the edges, so it never reaches outside the view.
vec2 ripple(vec2 uv) { return uv + sin(uv.yx * vec2(11, 16) + frame.waveTime * 2) * min(min(uv, 1 - uv) * 0.1, 0.006); }
