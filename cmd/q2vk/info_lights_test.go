package main

import (
	"bytes"
	"strings"
	"testing"
)

func TestInfoCountsEmitters(t *testing.T) {
	u := newUser(t)
	bsp := bytes.Replace(builtinFile(t, "maps/arena.bsp"), []byte(`"_sun_light" "250"`), []byte(`"_sun_light" "hot"`), 1)
	var info struct {
		Emitters int
		Warnings []string
	}
	u.readJSON(&info, "info", u.write("arena.bsp", bsp))
	if info.Emitters < 500 || len(info.Warnings) != 1 || !strings.Contains(info.Warnings[0], `"_sun_light"`) {
		t.Errorf("%+v", info)
	}
}
