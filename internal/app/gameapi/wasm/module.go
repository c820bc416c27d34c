// Package wasm runs a mod that is a WebAssembly module, in a sandbox. docs/mods.md has the ABI.
package wasm

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"github.com/q2vk/q2vk/internal/app/gameapi"
)

const (
	// importModule names the engine's functions, and the version of the ABI.
	importModule = "q2vk_game_v1"
	// pollName is the import through which a running module is interrupted.
	pollName = "poll"
	// initializeName is the export that WASI gives a library to run its constructors.
	initializeName = "_initialize"

	// maxMemory limits a module's memory, and maxFileSize its file, in bytes.
	maxMemory   = 512 << 20
	maxFileSize = 64 << 20
	pageSize    = 64 << 10
)

// Module is a [gameapi.Program]. It is compiled when it is first started, and one instance runs at a time.
type Module struct {
	Path string
	// Dir is the only folder that the module can reach.
	Dir *os.Root
	// Cache, if not empty, is a folder in which compiled code is kept.
	Cache string
	// Output takes what the module writes to its standard output and error.
	Output io.Writer

	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	instance *instance
}

// Kind implements [gameapi.Program].
func (*Module) Kind() string { return "wasm" }

// PointerSize implements [gameapi.Program].
func (*Module) PointerSize() int { return 4 }

// Sandboxed implements [gameapi.Program].
func (*Module) Sandboxed() bool { return true }

// Files implements [gameapi.Program].
func (m *Module) Files() gameapi.Folder { return m.Dir }

// Start implements [gameapi.Program].
func (m *Module) Start(host gameapi.Host) (gameapi.Code, error) {
	if m.compiled == nil {
		if err := m.compile(); err != nil {
			return nil, errors.Join(err, m.Close())
		}
	}
	if m.instance != nil { // one that has failed
		m.instance.Close()
	}
	mounts := wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(newFolder(m.Dir, m.Output), "/")
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().WithFSConfig(mounts).
		WithStdout(m.Output).WithStderr(m.Output).WithSysWalltime().WithSysNanotime().WithRandSource(rand.Reader)
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(newLinearMemory))
	module, err := m.runtime.InstantiateModule(ctx, m.compiled, config)
	if err != nil {
		return nil, err
	}
	m.instance = &instance{module: module, memory: module.ExportedMemory("memory"), host: host}
	for export, signature := range gameapi.Exports {
		m.instance.exports[export].function = module.ExportedFunction(signature.Name)
	}
	return m.instance, nil
}

// Close frees the compiled code.
func (m *Module) Close() error {
	runtime := m.runtime
	m.runtime, m.compiled, m.instance = nil, nil, nil
	if runtime == nil {
		return nil
	}
	return runtime.Close(context.Background())
}

func (m *Module) compile() error {
	ctx := context.Background()
	binary, err := readModule(m.Path)
	if err == nil {
		binary, err = guardLoops(binary)
	}
	if err != nil {
		return err
	}
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 &^ api.CoreFeatureSIMD).
		WithMemoryLimitPages(maxMemory / pageSize).WithDebugInfoEnabled(false)
	if m.Cache != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(m.Cache); err == nil { // without it, starting only takes longer
			config = config.WithCompilationCache(cache)
		}
	}
	m.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, m.runtime); err != nil {
		return err
	}
	if _, err := m.hostModule().Instantiate(ctx); err != nil {
		return err
	}
	m.compiled, err = m.runtime.CompileModule(ctx, binary)
	if err != nil {
		return err
	}
	return checkExports(m.compiled)
}

func readModule(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxFileSize>>20)
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return os.ReadFile(path)
}

func (m *Module) hostModule() wazero.HostModuleBuilder {
	builder := m.runtime.NewHostModuleBuilder(importModule)
	for i, signature := range gameapi.Imports {
		function, returns := gameapi.Import(i), signature.Results != ""
		serve := func(_ context.Context, stack []uint64) {
			m.instance.poll()
			if result := m.instance.host(function, stack); returns {
				stack[0] = uint64(uint32(result))
			}
		}
		builder.NewFunctionBuilder().WithGoFunction(api.GoFunc(serve), types(signature.Parameters), types(signature.Results)).Export(signature.Name)
	}
	poll := func(context.Context, []uint64) { m.instance.poll() }
	return builder.NewFunctionBuilder().WithGoFunction(api.GoFunc(poll), nil, nil).Export(pollName)
}

func types(letters string) (list []api.ValueType) {
	for _, letter := range letters {
		list = append(list, map[rune]api.ValueType{'i': api.ValueTypeI32, 'f': api.ValueTypeF32}[letter])
	}
	return list
}

func checkExports(compiled wazero.CompiledModule) error {
	if compiled.ExportedMemories()["memory"] == nil {
		return errors.New("it does not export its memory")
	}
	for _, want := range gameapi.Exports {
		got := compiled.ExportedFunctions()[want.Name]
		if got == nil || !slices.Equal(got.ParamTypes(), types(want.Parameters)) || !slices.Equal(got.ResultTypes(), types(want.Results)) {
			return fmt.Errorf("it does not export %s as %s describes it", want.Name, importModule)
		}
	}
	return nil
}

// instance is a running module, as [gameapi.Code].
type instance struct {
	module      api.Module
	memory      api.Memory
	host        gameapi.Host
	interrupted atomic.Bool
	exports     [gameapi.ExportCount]export
}

type export struct {
	function api.Function
	stack    [6]uint64
	running  bool // wazero's functions cannot be entered twice
}

func (i *instance) poll() {
	if i.interrupted.Load() {
		panic(gameapi.Interrupted)
	}
}

func (i *instance) Interrupt() { i.interrupted.Store(true) }

func (i *instance) Close() { _ = i.module.Close(context.Background()) } // the module's files are its own to flush

func (i *instance) Call(function gameapi.Export, args ...uint64) uint64 {
	ctx, e := context.Background(), &i.exports[function]
	if e.running {
		gameapi.Faultf("had %v called again before it had returned", function)
	}
	if function == gameapi.GetGameAPI {
		i.initialize()
	}
	copy(e.stack[:], args)
	e.running = true
	err := e.function.CallWithStack(ctx, e.stack[:])
	e.running = false
	if err != nil {
		panic(faultOf(err))
	}
	return uint64(uint32(e.stack[0]))
}

func (i *instance) initialize() {
	if function := i.module.ExportedFunction(initializeName); function != nil {
		if _, err := function.Call(context.Background()); err != nil {
			panic(faultOf(err))
		}
	}
}

// faultOf shortens wazero's account of a failed call to a line.
func faultOf(err error) gameapi.Fault {
	if fault, ok := errors.AsType[gameapi.Fault](err); ok {
		return fault
	}
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return gameapi.Fault(fmt.Sprintf("called exit(%d)", exit.ExitCode()))
	}
	trap, frames, _ := strings.Cut(err.Error(), "\nwasm stack trace:\n")
	fault := "crashed with the trap \"" + strings.TrimPrefix(trap, "wasm error: ") + `"`
	if innermost, _, found := strings.Cut(frames, "("); found {
		fault += " at " + innermost[strings.LastIndex(innermost, ".")+1:]
	}
	return gameapi.Fault(fault)
}

func (i *instance) Bytes(at gameapi.Address, size int) []byte {
	view, ok := i.memory.Read(uint32(at), uint32(size))
	if !ok || at == 0 || at > maxMemory {
		gameapi.Faultf("passed the bad pointer %#x", at)
	}
	return view
}

func (i *instance) Text(at gameapi.Address) []byte {
	const longest = 1 << 20
	rest := i.Bytes(at, max(int(i.memory.Size())-int(at), 1))
	end := bytes.IndexByte(rest[:min(len(rest), longest)], 0)
	if end < 0 {
		gameapi.Faultf("passed a string at %#x that does not end", at)
	}
	return rest[:end]
}
