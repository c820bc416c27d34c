package gpu

// #include <stdlib.h>
import "C"

import (
	"fmt"
	"sync"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// shownFaults keeps a fault that recurs every frame from flooding the terminal.
const shownFaults = 20

// validator collects what the validation layer says about one instance.
type validator struct {
	callback vk.DebugReportCallback
	key      unsafe.Pointer // C memory whose address names this validator

	mutex  sync.Mutex
	report func(string)
	faults int
}

// The binding only ever calls the first Go function that it is given, so one
// function serves all validators.
var validators sync.Map

func dispatchReport(_ vk.DebugReportFlags, _ vk.DebugReportObjectType, _ uint64, _ uint, _ int32,
	layer, message string, key unsafe.Pointer,
) vk.Bool32 {
	// The loader also reports here, about drivers that are not in use.
	if found, ok := validators.Load(uintptr(key)); ok && layer != "Loader Message" {
		found.(*validator).add(message)
	}
	return vk.False
}

func newValidator(instance vk.Instance, report func(string)) (*validator, error) {
	key := C.malloc(1)
	info := vk.DebugReportCallbackCreateInfo{
		SType:       vk.StructureTypeDebugReportCallbackCreateInfo,
		Flags:       vk.DebugReportFlags(vk.DebugReportErrorBit | vk.DebugReportWarningBit | vk.DebugReportPerformanceWarningBit),
		PfnCallback: dispatchReport,
		PUserData:   key,
	}
	defer info.Free()
	var callback vk.DebugReportCallback
	if err := failure("listen to the validation layer", vk.CreateDebugReportCallback(instance, &info, nil, &callback)); err != nil {
		C.free(key)
		return nil, err
	}
	v := &validator{callback: callback, key: key, report: report}
	validators.Store(uintptr(key), v)
	return v, nil
}

func (v *validator) add(message string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.faults++
	if v.faults <= shownFaults {
		v.report("Vulkan validation: " + message)
	}
}

func (v *validator) close(instance vk.Instance) error {
	vk.DestroyDebugReportCallback(instance, v.callback, nil)
	validators.Delete(uintptr(v.key))
	C.free(v.key)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.faults > 0 {
		return fmt.Errorf("the Vulkan validation layer reported %d errors or warnings", v.faults)
	}
	return nil
}
