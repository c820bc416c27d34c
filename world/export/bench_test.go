package export_test

import (
	"io/fs"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/mesh"
)

// repeated returns a level with copies of its faces side by side, each with lightmaps of its own.
func repeated(m *mesh.Mesh, copies int32) *mesh.Mesh {
	large := *m
	large.Vertices, large.Indices, large.Faces, large.Pages = nil, nil, nil, nil
	for n := range copies {
		vertices, indices, pages := int32(len(large.Vertices)), int32(len(large.Indices)), int32(len(large.Pages))
		for _, v := range m.Vertices {
			v.Position[0] += 8192 * float32(n)
			large.Vertices = append(large.Vertices, v)
		}
		for _, index := range m.Indices {
			large.Indices = append(large.Indices, index+uint32(vertices))
		}
		for _, face := range m.Faces {
			face.Vertices.First, face.Indices.First = face.Vertices.First+vertices, face.Indices.First+indices
			if face.Page != mesh.NoPage {
				face.Page += pages
			}
			large.Faces = append(large.Faces, face)
		}
		large.Pages = append(large.Pages, m.Pages...)
	}
	return &large
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// watchMemory returns a function that gives the most memory that Go has held since, in MB.
func watchMemory() (stop func() float64) {
	debug.FreeOSMemory()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		readings := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for most := uint64(0); ; {
			metrics.Read(readings)
			most = max(most, readings[0].Value.Uint64()-readings[1].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	return func() float64 {
		close(done)
		return float64(<-peak) / 1e6
	}
}

// BenchmarkDemo1 loads, meshes and exports demo1, and a level ten times as large.
func BenchmarkDemo1(b *testing.B) {
	files := os.DirFS(testenv.Data(b, "demo", "baseq2"))
	for _, c := range []struct {
		name    string
		copies  int32
		options export.Options
	}{
		{"uv2", 1, export.Options{Lighting: export.UV2}},
		{"baked", 1, export.Options{}},
		{"uv2-x10", 10, export.Options{Lighting: export.UV2}},
		{"baked-x10", 10, export.Options{}},
		{"baked-x10-full-density", 10, export.Options{MaxTexels: 10 * export.DefaultMaxTexels}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var size counter
			stop := watchMemory()
			for b.Loop() {
				level := build(b, "demo1", must(fs.ReadFile(files, "maps/demo1.bsp")), files)
				level.Mesh, size = repeated(level.Mesh, c.copies), 0
				if err := level.export(b, c.options).WriteGLB(&size); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(stop(), "peak-MB")
			b.ReportMetric(float64(size)/1e6, "file-MB")
		})
	}
}

// BenchmarkRelight compares demo1's export as UV2 with that as Relight, once its lights are cached.
func BenchmarkRelight(b *testing.B) {
	files, cache := os.DirFS(testenv.Data(b, "demo", "baseq2")), b.TempDir()
	run := func(b *testing.B, lighting export.Lighting) {
		level := build(b, "demo1", must(fs.ReadFile(files, "maps/demo1.bsp")), files)
		glb(b, level.export(b, export.Options{Lighting: lighting, CacheDir: cache}))
	}
	run(b, export.Relight)
	for _, lighting := range []export.Lighting{export.UV2, export.Relight} {
		b.Run(string(lighting), func(b *testing.B) {
			for b.Loop() {
				run(b, lighting)
			}
		})
	}
}

// BenchmarkProps loads, lights and exports a room with one copy of a prop, and with a thousand.
func BenchmarkProps(b *testing.B) {
	for _, copies := range []int{1, 1000} {
		b.Run(strconv.Itoa(copies), func(b *testing.B) {
			size := 0
			for b.Loop() {
				size = len(glb(b, withCopies(b, sourceGame(), copies).export(b, export.Options{})))
			}
			b.ReportMetric(float64(size)/1e6, "file-MB")
		})
	}
}
