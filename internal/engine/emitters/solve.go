package emitters

import "math"

// term is the light that one source gives to one row.
type term struct {
	lineage
	row   int32
	light vec
}

// model is a sum of terms for each row, whose gains are found by least squares.
type model struct {
	rows    []row
	ceiling float32
	terms   []term
	sums    []vec
	gains   map[set]vec
}

// stage is how finely terms are told apart. Each stage starts from the one before, so a
// light that few rows see stays as strong as its kind.
type stage uint8

const (
	byClass stage = iota
	byGroup       // alone changes colours
	byUnit
)

// set names the terms that share a gain.
type set struct {
	lineage
	stage stage
}

func (s stage) set(l lineage) set {
	if s < byUnit {
		l.unit = 0
	}
	if s < byGroup {
		l.group = 0
	}
	return set{l, s}
}

// gain returns the product of all stages.
func (m *model) gain(l lineage) vec {
	product := grey(1)
	for s := byClass; s <= byUnit; s++ {
		if gain, fitted := m.gains[s.set(l)]; fitted {
			product = product.mul(gain)
		}
	}
	return product
}

// weights returns what an error in each channel of a row costs. Dark places count for
// more, and so does too much light, since the residual cannot take any away.
func (m *model) weights(i int) vec {
	const excess = 2
	r := &m.rows[i]
	under := 1 / (r.baked.mean() + 0.1)
	over := excess * under
	if r.baked.peak()*r.scale > 0.97*m.ceiling {
		over = 0 // the compiler may have had any amount more
	}
	choose := func(sum, baked float32) float32 {
		if sum > baked {
			return over
		}
		return under
	}
	return vec{choose(m.sums[i].x, r.baked.x), choose(m.sums[i].y, r.baked.y), choose(m.sums[i].z, r.baked.z)}
}

func (m *model) loss() (loss float32) {
	for i := range m.rows {
		miss := m.sums[i].limited(m.ceiling).sub(m.rows[i].baked)
		loss += miss.mul(miss).dot(m.weights(i))
	}
	return loss
}

// column is the terms of one set, summed for each row.
type column struct {
	set   set
	terms []term
	gain  vec
}

// refine finds a stage's gains by coordinate descent, and applies them to the terms.
func (m *model) refine(s stage) {
	var columns []column
	numbers, owners := make(map[set]int), make([]int, len(m.terms))
	m.sums = make([]vec, len(m.rows))
	for i, t := range m.terms {
		number, known := numbers[s.set(t.lineage)]
		if !known {
			number = len(columns)
			numbers[s.set(t.lineage)], columns = number, append(columns, column{set: s.set(t.lineage), gain: grey(1)})
		}
		c := &columns[number]
		if last := len(c.terms) - 1; last >= 0 && c.terms[last].row == t.row {
			c.terms[last].light = c.terms[last].light.add(t.light)
		} else {
			c.terms = append(c.terms, t)
		}
		owners[i], m.sums[t.row] = number, m.sums[t.row].add(t.light)
	}
	weights := make([]vec, len(m.rows))
	for range [...]int{byClass: 40, byGroup: 30, byUnit: 10}[s] {
		for i := range weights {
			weights[i] = m.weights(i)
		}
		for i := range columns {
			m.descend(&columns[i], weights)
		}
	}
	for i := range m.terms {
		m.terms[i].light = m.terms[i].light.mul(columns[owners[i]].gain)
	}
	for _, c := range columns {
		m.gains[c.set] = c.gain
	}
}

// descend moves one gain to its best value, given the others and a pull toward 1.
func (m *model) descend(c *column, weights []vec) {
	var slope, curvature vec
	for i := range c.terms {
		t := &c.terms[i]
		weighted := t.light.mul(weights[t.row])
		slope = slope.add(weighted.mul(m.rows[t.row].baked.sub(m.sums[t.row])))
		curvature = curvature.add(weighted.mul(t.light))
	}
	pull, lowest, highest := grey(0.002), float32(0), float32(math.MaxFloat32)
	switch c.set.stage {
	case byClass:
		lowest = 0.01 // so that the next stage can still raise a part of it
	case byUnit:
		pull, highest = grey(0.05).along(curvature, 0.1), 3
	}
	if c.set.class == ofBounce {
		highest = 1.5
	}
	slope, curvature = slope.add(pull.mul(grey(1).sub(c.gain))), curvature.add(pull)
	if c.set.stage != byGroup {
		slope, curvature = grey(slope.mean()), grey(curvature.mean())
	}
	gain := c.gain.add(slope.div(curvature))
	gain = vec{clamp(gain.x, lowest, highest), clamp(gain.y, lowest, highest), clamp(gain.z, lowest, highest)}
	change := gain.sub(c.gain)
	c.gain = gain
	for i := range c.terms {
		t := &c.terms[i]
		m.sums[t.row] = m.sums[t.row].add(t.light.mul(change))
	}
}
