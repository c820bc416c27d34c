package wasm_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/internal/app/gameapi/wasm"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/test/modtest"
)

func start(t *testing.T, dir string, content []byte) error {
	root, err := os.OpenRoot(dir)
	if err == nil {
		err = root.WriteFile("game.wasm", content, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	module := wasm.Module{Path: filepath.Join(dir, "game.wasm"), Dir: root, Output: io.Discard}
	defer func() { _, _ = module.Close(), root.Close() }()
	_, err = module.Start(nil)
	return err
}

func TestAnUnfitModuleIsRefusedInWords(t *testing.T) {
	coins := modtest.Build(t, modtest.Coins, gamecode.Wasm)
	with := func(old, replacement string) []byte { return bytes.ReplaceAll(coins, []byte(old), []byte(replacement)) }
	for want, content := range map[string][]byte{
		"not a WebAssembly module":      []byte("\x7fELF"),
		"does not import poll":          []byte("\x00asm\x01\x00\x00\x00"),
		"cut short":                     coins[:len(coins)/2],
		"needs a newer q2vk":            with("q2vk_game_v1", "q2vk_game_v2"),
		`from "wasi_snapshot_preview9"`: with("wasi_snapshot_preview1", "wasi_snapshot_preview9"),
		"does not export RunFrame":      with("\x08RunFrame", "\x08RunAmok!"),
	} {
		if err := start(t, t.TempDir(), content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestDamageNeverPanicsTheGuard(t *testing.T) {
	coins := modtest.Build(t, modtest.Coins, gamecode.Wasm)
	rapid.Check(t, func(t *rapid.T) {
		damaged := bytes.Clone(coins)
		for range rapid.IntRange(1, 8).Draw(t, "count") {
			damaged[rapid.IntRange(8, len(damaged)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		if guarded, err := wasm.GuardLoops(damaged); err == nil && !bytes.HasPrefix(guarded, coins[:8]) {
			t.Fatal("the result is no module")
		}
	})
}
