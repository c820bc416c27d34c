package field

import (
	"math"
	"testing"
)

func TestTableStaysInsideTheFile(t *testing.T) {
	file := []byte("0123456789")
	if table, err := Table(file, "records", 4, 2, 3); string(table) != "456789" || err != nil {
		t.Errorf("got %q, %v", table, err)
	}
	for name, c := range map[string]struct{ offset, count, size int }{
		"a byte too long":          {5, 2, 3},
		"before the start":         {-1, 1, 1},
		"past the end":             {11, 1, 1},
		"a negative count":         {0, -1, 1},
		"a product that overflows": {0, math.MaxInt/2 + 1, 4},
	} {
		if _, err := Table(file, "records", c.offset, c.count, c.size); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
