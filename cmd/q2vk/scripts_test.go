package main

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// With no display the script adds --offscreen, which only play takes.
func TestThePlayScriptKnowsEveryOtherCommand(t *testing.T) {
	script, err := os.ReadFile("../../scripts/play")
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Split(string(regexp.MustCompile(`(?m)^.* \| --help`).Find(script)), " | ")
	for _, field := range reflect.VisibleFields(reflect.TypeFor[commandLine]()) {
		name := strings.ToLower(field.Name)
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand && name != "play" && !slices.Contains(listed, name) {
			t.Errorf("scripts/play lacks %s in %q", name, listed)
		}
	}
}
