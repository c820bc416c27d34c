package gpu

// #cgo linux LDFLAGS: -ldl
// #include <stdlib.h>
// #include "shim.h"
import "C"

import (
	"bytes"
	"errors"
	"slices"
	"sync"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

const (
	validationLayer        = "VK_LAYER_KHRONOS_validation"
	portabilityEnumeration = "VK_KHR_portability_enumeration"
	enumeratePortability   = 1 // the instance flag that goes with it
)

// Instance is a connection to the system's Vulkan drivers.
type Instance struct {
	handle    vk.Instance
	validator *validator
}

// The binding keeps one table of functions for the whole process, filled from the
// latest instance. The loader's entries serve every instance, so filling it once is enough.
var (
	openLoader = sync.OnceValue(func() error {
		address := C.shimOpenLoader()
		if address == nil {
			return errors.New("no Vulkan loader was found: " + installAdvice)
		}
		vk.SetGetInstanceProcAddr(address)
		return vk.Init()
	})
	fillFunctionTable sync.Once
)

// NewInstance connects to Vulkan. With report set, the Khronos layer checks every
// call, synchronization included, and report gets what it finds.
func NewInstance(windowExtensions []string, report func(message string)) (*Instance, error) {
	if err := openLoader(); err != nil {
		return nil, err
	}
	info := vk.InstanceCreateInfo{
		SType: vk.StructureTypeInstanceCreateInfo,
		PApplicationInfo: &vk.ApplicationInfo{
			SType: vk.StructureTypeApplicationInfo, PApplicationName: "q2vk\x00", PEngineName: "q2vk\x00",
			ApiVersion: vk.MakeVersion(1, 2, 0), // the most that is used, for ray queries; a device needs only 1.1
		},
	}
	defer info.Free()

	available, extensions := instanceExtensions(""), slices.Clone(windowExtensions)
	// The first two are enabled even when unused, so that the function table has them.
	for _, name := range []string{"VK_KHR_surface", "VK_EXT_debug_report", portabilityEnumeration} {
		if slices.Contains(available, name) && !slices.Contains(extensions, name) {
			extensions = append(extensions, name)
		}
	}
	if slices.Contains(extensions, portabilityEnumeration) {
		info.Flags = enumeratePortability
	}
	if report != nil {
		if !slices.Contains(instanceExtensions(validationLayer), "VK_EXT_validation_features") {
			return nil, errors.New("validation needs the Khronos layer: install vulkan-validationlayers or the Vulkan SDK")
		}
		extensions = append(extensions, "VK_EXT_validation_features")
		info.EnabledLayerCount, info.PpEnabledLayerNames = 1, terminated(validationLayer)
		info.PNext = C.shimSyncValidation()
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = uint32(len(extensions)), terminated(extensions...)

	var handle vk.Instance
	switch result := vk.CreateInstance(&info, nil, &handle); result {
	case vk.Success:
	case vk.ErrorIncompatibleDriver, vk.ErrorInitializationFailed:
		return nil, errors.New("no Vulkan 1.1 driver was found: " + installAdvice)
	default:
		return nil, failure("start Vulkan", result)
	}
	var err error
	fillFunctionTable.Do(func() { err = vk.InitInstance(handle) })
	instance := &Instance{handle: handle}
	if err == nil && report != nil {
		instance.validator, err = newValidator(handle, report)
	}
	if err != nil {
		vk.DestroyInstance(handle, nil)
		return nil, err
	}
	return instance, nil
}

// Pointer is the VkInstance, for a window system to make a surface with.
func (i *Instance) Pointer() unsafe.Pointer { return unsafe.Pointer(i.handle) }

// Close ends the connection, and returns an error if validation found any fault.
func (i *Instance) Close() error {
	var err error
	if i.validator != nil {
		err = i.validator.close(i.handle)
	}
	vk.DestroyInstance(i.handle, nil)
	return err
}

type extensionProperties struct {
	name [256]byte
	_    uint32
}

func instanceExtensions(layer string) []string {
	var name *C.char
	if layer != "" {
		name = C.CString(layer)
		defer C.free(unsafe.Pointer(name))
	}
	return extensionNames(enumerate[extensionProperties](func(count *C.uint32_t, out unsafe.Pointer) {
		C.shimInstanceExtensions(name, count, out)
	}))
}

func extensionNames(properties []extensionProperties) []string {
	names := make([]string, len(properties))
	for i := range properties {
		names[i] = goString(properties[i].name[:])
	}
	return names
}

// enumerate asks Vulkan for a list: first for its length, then for its items.
func enumerate[T any](list func(count *C.uint32_t, out unsafe.Pointer)) []T {
	var count C.uint32_t
	list(&count, nil)
	if count == 0 {
		return nil
	}
	items := make([]T, count)
	list(&count, unsafe.Pointer(&items[0]))
	return items[:count]
}

// terminated adds the NULs that the binding leaves out.
func terminated(names ...string) []string {
	out := make([]string, len(names))
	for i, name := range names {
		out[i] = name + "\x00"
	}
	return out
}

func goString(b []byte) string {
	text, _, _ := bytes.Cut(b, []byte{0})
	return string(text)
}

// raw is any Vulkan handle as the shim takes it.
func raw[H any](handle H) C.Handle { return *(*C.Handle)(unsafe.Pointer(&handle)) }
