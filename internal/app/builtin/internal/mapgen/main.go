// Mapgen writes the sources of the built-in maps, and what a map compiler needs
// beside them, into a game directory:
//
//	go run ./internal/app/builtin/internal/mapgen DIR
//
// docs/builtin.md says how to compile the result.
package main

import (
	"fmt"
	"os"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/sky"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/surface"
)

var levels = map[string]func() *level{"arena": arena, "temple": temple, "reactor": reactor}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: mapgen DIR")
		os.Exit(2)
	}
	files := catalog.Files{}
	for name, build := range levels {
		files["maps/"+name+".map"] = build().source
	}
	surface.AddForCompiler(files)
	if err := os.CopyFS(os.Args[1], files.FS()); err != nil {
		fmt.Fprintln(os.Stderr, "mapgen:", err)
		os.Exit(1)
	}
}

func arena() *level {
	var l level
	s := site{level: &l, along: vec{1, 0, 0}, out: vec{0, 1, 0}}
	s.owner = l.add("worldspawn", keys{
		"mapversion": "220", "message": "The Lantern Court", "sky": "arena",
		"_sun": "sun", "_sun_light": "250", "_sun_color": "1 0.74 0.46",
	})
	// The compiler takes the sun's direction from a light and its target.
	sun := sky.Sun.Mul(200)
	s.at(0, 0, 600).point("light", sun[0], sun[1], sun[2], keys{"target": "sun"})
	s.point("info_null", 0, 0, 600, keys{"targetname": "sun"})

	court(s)
	nave(s.at(-512, 0, 0).turned().reversed())
	foundry(s.at(512, 0, 0).turned())
	cistern(s)
	shrine(s)
	populate(s)
	l.enclose()
	return &l
}
