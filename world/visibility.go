package world

import (
	"bytes"
	"sync"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// everything is the row of a cluster about which nothing is known.
var everything = Bits(bytes.Repeat([]byte{0xff}, bsp.MaxClusters/8))

// visibility expands each row when it is first asked for, into memory that was set
// aside at load. Rows that nobody asks for cost no time and are never paged in.
type visibility struct {
	packed          bsp.Visibility
	seeing, hearing rowTable
}

type rowTable struct {
	starts   []int32
	expanded []sync.Once
	rows     []byte
}

func newVisibility(packed bsp.Visibility) *visibility {
	table := func(starts []int32) rowTable {
		return rowTable{starts, make([]sync.Once, len(starts)), make([]byte, len(starts)*rowSize(packed.Clusters))}
	}
	return &visibility{packed, table(packed.Seeing), table(packed.Hearing)}
}

func rowSize(bits int) int { return (max(bits, 1) + 7) / 8 }

func (v *visibility) row(table *rowTable, cluster int32) Bits {
	size := rowSize(v.packed.Clusters)
	if cluster < 0 || int(cluster) >= len(table.starts) {
		return everything[:size:size]
	}
	row := table.rows[int(cluster)*size:][:size:size]
	table.expanded[cluster].Do(func() { v.packed.Expand(row, table.starts[cluster]) })
	return row
}

// PVS returns the clusters that may be seen from a cluster: all of them from cluster
// -1 or in a level without visibility data. The caller must not change the result.
func (l *Level) PVS(cluster int32) Bits {
	if l.visibility == nil {
		return l.allClusters()
	}
	return l.visibility.row(&l.visibility.seeing, cluster)
}

// PHS is like [Level.PVS], for the clusters that may be heard.
func (l *Level) PHS(cluster int32) Bits {
	if l.visibility == nil {
		return l.allClusters()
	}
	return l.visibility.row(&l.visibility.hearing, cluster)
}

// allClusters serves a level that was built by hand.
func (l *Level) allClusters() Bits {
	size := rowSize(l.Clusters)
	if size > len(everything) {
		return bytes.Repeat([]byte{0xff}, size)
	}
	return everything[:size:size]
}
