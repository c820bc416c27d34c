//go:build cgo

package gpu

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// pipelineCache keeps compiled pipelines between runs. The file is the driver's data
// after its SHA-256, because drivers trust the data and may crash on a damaged copy.
// Failing to read or write it only costs time, so it is never an error.
type pipelineCache struct {
	handle vk.PipelineCache
	path   string
	loaded []byte
}

func (d *Device) openPipelineCache(dir string) {
	c := &d.cache
	if dir != "" {
		identity := sha256.Sum256([]byte(d.Adapter.Name + "\n" + d.Adapter.Driver))
		c.path = filepath.Join(dir, fmt.Sprintf("pipelines-%x.bin", identity[:6]))
		c.loaded = readChecksummed(c.path)
	}
	c.handle = create(d.own, "create a pipeline cache", &vk.PipelineCacheCreateInfo{
		SType: vk.StructureTypePipelineCacheCreateInfo, InitialDataSize: uint(len(c.loaded)), PInitialData: unsafe.Pointer(unsafe.SliceData(c.loaded)),
	}, vk.CreatePipelineCache, vk.DestroyPipelineCache)
}

func (d *Device) savePipelineCache() {
	c := &d.cache
	var size uint
	if c.path == "" || d.err != nil || vk.GetPipelineCacheData(d.handle, c.handle, &size, nil) != vk.Success || size == 0 {
		return
	}
	data := make([]byte, size)
	if vk.GetPipelineCacheData(d.handle, c.handle, &size, unsafe.Pointer(&data[0])) == vk.Success && !bytes.Equal(data[:size], c.loaded) {
		_ = writeChecksummed(c.path, data[:size])
	}
}

func readChecksummed(path string) []byte {
	file, err := os.ReadFile(path)
	if err != nil || len(file) < sha256.Size || sha256.Sum256(file[sha256.Size:]) != [sha256.Size]byte(file) {
		return nil
	}
	return file[sha256.Size:]
}

func writeChecksummed(path string, data []byte) error {
	sum := sha256.Sum256(data)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, append(sum[:], data...), 0o644))
}
