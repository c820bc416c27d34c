package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/schollz/progressbar/v3"

	"github.com/q2vk/q2vk/world/export"
)

type exportResults struct {
	Results []exportResult `json:"results"`
}

// exportResult is what became of one input.
type exportResult struct {
	Input           string   `json:"input"`
	Error           string   `json:"error,omitempty"`
	Output          string   `json:"output,omitempty"`
	CollisionOutput string   `json:"collision_output,omitempty"`
	Bytes           int64    `json:"bytes"`
	Triangles       int      `json:"triangles"`
	Materials       int      `json:"materials"`
	Animations      int      `json:"animations"`
	Props           int      `json:"props"`
	Lights          int      `json:"lights"`
	Texels          int      `json:"texels"`
	Density         float64  `json:"density"`
	MissingTextures []string `json:"missing_textures"`
	MissingFiles    []string `json:"missing_files"`
	LeftOut         []string `json:"left_out"`

	isModel bool
}

func (r *exportResult) fill(output string, s export.Summary, isModel bool) {
	r.Output, r.Triangles, r.Materials, r.Animations = output, s.Triangles, s.Materials, s.Animations
	r.Texels, r.Density, r.isModel = s.Texels, s.Density, isModel
	r.Props, r.Lights, r.MissingFiles = s.Props, s.Lights, orEmpty(s.MissingFiles)
	r.MissingTextures, r.LeftOut = append([]string{}, s.MissingTextures...), append([]string{}, s.LeftOut...)
	if format, _ := export.FormatOf(output); format == export.OBJ {
		r.Animations, r.Lights, r.LeftOut = 0, 0, append(r.LeftOut, "what OBJ cannot hold (entities, cameras, lights, animations, a second UV set)")
	}
}

// exportReport tells of progress on standard error, and of results on standard output.
type exportReport struct {
	*app
	command *exportCmd
	total   int

	mu      sync.Mutex
	done    int
	bar     *progressbar.ProgressBar // only for a batch on a terminal
	warned  map[string]bool
	missing map[string]bool
}

func newExportReport(a *app, c *exportCmd, total int) *exportReport {
	r := &exportReport{app: a, command: c, total: total, warned: map[string]bool{}, missing: map[string]bool{}}
	if total > 1 && a.interactive() {
		r.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription("exporting"),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	}
	return r
}

// namesShown is how many missing textures are named before the rest are counted.
const namesShown = 8

// warn passes on each warning once. Missing textures wait for the finished scene, which
// knows those that it shows.
func (r *exportReport) warn(message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.warned[message] && !strings.HasPrefix(message, "missing texture ") {
		r.warned[message] = true
		r.line("warning: " + message)
	}
}

func (r *exportReport) warnOfMissing(textures []string) {
	for _, name := range textures {
		if r.missing[name] {
			continue
		}
		r.missing[name] = true
		if len(r.missing) <= namesShown {
			r.line("warning: missing texture " + name)
		} else if len(r.missing) == namesShown+1 {
			r.line("warning: more textures are missing; --basedir names the game's folder, and --json lists them all")
		}
	}
}

// line writes above the bar. A bar that cannot be drawn is no reason to stop.
func (r *exportReport) line(text string) {
	if r.bar != nil {
		_ = r.bar.Clear()
	}
	r.say("%s", printable(text))
}

func (r *exportReport) finished(result *exportResult) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done++
	r.warnOfMissing(result.MissingTextures)
	switch {
	case r.total == 1 || r.ctx.Err() != nil:
	case result.Error != "":
		r.line(fmt.Sprintf("[%d/%d] %s failed: %s", r.done, r.total, result.Input, result.Error))
	case r.bar == nil:
		r.line(fmt.Sprintf("[%d/%d] %s", r.done, r.total, result.Output))
	}
	if r.bar != nil {
		_ = r.bar.Add(1)
	}
}

func (r *exportReport) summarize(results []exportResult) error {
	var text strings.Builder
	var failed []string
	var size int64
	levels := 0
	for i := range results {
		result := &results[i]
		if result.Error != "" {
			failed = append(failed, result.Input)
			continue
		}
		size += result.Bytes
		if !result.isModel {
			levels++
		}
		r.describe(&text, result)
	}
	if r.total > 1 {
		fmt.Fprintf(&text, "Exported %d of %d, %s in all.\n", r.total-len(failed), r.total, fileSize(size))
	}
	if levels > 0 && r.command.Lighting == export.Baked {
		text.WriteString("Baked light is for viewing. To edit the level or its textures, export with --lighting uv2.\n")
	} else if levels > 0 && r.command.Lighting == export.UV2 {
		text.WriteString("uv2 is the one to edit. docs/exporting.md shows how to connect its lightmap in each engine.\n")
	} else if levels > 0 && r.command.Lighting == export.Relight {
		text.WriteString("In Blender, q2vk_import.py also sets up the sky and the exposure: see docs/relighting.md.\n")
	}

	var err error
	if r.command.JSON {
		err = r.printJSON(exportResults{results})
	} else {
		_, err = io.WriteString(r.stdout, text.String())
	}
	switch {
	case len(failed) == 0:
		return err
	case r.total == 1:
		return errors.New(printable(results[0].Error))
	}
	return fmt.Errorf("%d of %d failed: %s", len(failed), r.total, printable(firstFew(failed)))
}

func (r *exportReport) describe(text *strings.Builder, result *exportResult) {
	line := func(format string, args ...any) {
		text.WriteString(printable(fmt.Sprintf(format, args...)) + "\n")
	}
	contents := counted(result.Triangles, "triangle") + ", " + counted(result.Materials, "material")
	if result.Props > 0 {
		contents += ", " + counted(result.Props, "prop")
	}
	if result.Lights > 0 {
		contents += ", " + counted(result.Lights, "light")
	}
	if result.Animations > 0 {
		contents += ", " + counted(result.Animations, "animation")
	}
	if result.Texels > 0 {
		contents += fmt.Sprintf(", %.1f million baked texels", float64(result.Texels)/1e6)
	}
	line("%s: %s, %s", result.Output, fileSize(result.Bytes), contents)
	if result.CollisionOutput != "" {
		line("  collision shapes are in %s", result.CollisionOutput)
	}
	if percent := 100 * result.Density; percent < 99.5 {
		line("  density lowered to %.0f%% of the textures' own, to stay near --max-texels %d", percent, r.command.MaxTexels)
	}
	if missing := result.MissingTextures; len(missing) > 0 {
		line("  %s: %s", counted(len(missing), "missing texture"), firstFew(missing))
	}
	for _, loss := range result.LeftOut {
		line("  left out: %s", loss)
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func firstFew(names []string) string {
	if len(names) <= namesShown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:namesShown], ", "), len(names)-namesShown)
}

func fileSize(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.0f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
