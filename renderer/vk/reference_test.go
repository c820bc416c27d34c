//go:build cgo

package vk_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
)

func readData(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

type referenceView struct {
	Picture, Basedir, Map string
	Pos, Angles           mgl32.Vec3
	FOV                   float32
	MinPSNR               float64 `json:"min_psnr"`
}

func referenceViews(t *testing.T) (views []referenceView, all []*renderer.Scene) {
	t.Helper()
	if err := json.Unmarshal(readData(t, "views/index.json"), &views); err != nil || len(views) == 0 {
		t.Fatalf("%d views: %v", len(views), err)
	}
	scenes := map[string]*renderer.Scene{}
	for _, view := range views {
		if scenes[view.Map] == nil {
			scenes[view.Map] = sceneOf(t, dataFiles(t, testenv.Data(t, view.Basedir)), view.Map)
		}
		scene := *scenes[view.Map]
		scene.View = renderer.View{Origin: view.Pos, Angles: view.Angles, FOV: view.FOV}
		all = append(all, &scene)
	}
	return views, all
}

func TestReferenceViews(t *testing.T) {
	views, all := referenceViews(t)
	for i, drawn := range samePictureOnEveryPath(t, open(t, 640, 480, classic), classic, all...) {
		view := views[i]
		reference, err := png.Decode(bytes.NewReader(readData(t, view.Picture)))
		if err != nil {
			t.Fatal(err)
		}
		keep(t, path.Base(view.Picture), drawn)
		score := psnr(drawn, reference)
		t.Logf("%s: %.1f dB", view.Picture, score)
		if score < view.MinPSNR {
			t.Errorf("%s is under %g dB", view.Picture, view.MinPSNR)
		}
	}
}
