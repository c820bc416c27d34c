//go:build cgo

package gpu

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unsafe"
)

func TestRayStructsMatchVulkansHeaders(t *testing.T) {
	// Go's cache of results only knows of the files that the test itself reads.
	for _, name := range []string{"testdata/headers.c", "rays.h", "driven.h"} {
		if _, err := os.ReadFile(name); err != nil {
			t.Fatal(err)
		}
	}
	var p Placement
	size, structure := fmt.Sprint("-DPLACEMENT_SIZE=", unsafe.Sizeof(p)), fmt.Sprint("-DPLACEMENT_STRUCTURE=", unsafe.Offsetof(p.structure))
	if output, err := exec.Command("cc", "-fsyntax-only", size, structure, "testdata/headers.c").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s; scripts/test installs the headers", err, output)
	}
}

func TestADeviceSaysWhatItLacksForRays(t *testing.T) {
	a := Adapter{Extensions: []string{"VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations"}}
	if got := a.LacksForRays(); got != "ray queries (VK_KHR_ray_query)" {
		t.Errorf("without one extension: %q", got)
	}
	a.Extensions = rayExtensions
	if got := a.LacksForRays(); !strings.Contains(got, "rayQuery") {
		t.Errorf("without the features: %q", got)
	}
	a.Limits.RayQueries = true
	if got := a.LacksForRays(); got != "" {
		t.Errorf("with everything: %q", got)
	}
}
