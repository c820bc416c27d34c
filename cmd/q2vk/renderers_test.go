package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

// loseDrivers leaves the user a Vulkan loader that finds no driver.
func (u *user) loseDrivers() {
	u.environment = append(u.environment, "VK_ICD_FILENAMES="+u.path("none.json"), "VK_DRIVER_FILES="+u.path("none.json"))
}

// loseLoader hides libvulkan behind a file that cannot be loaded.
func (u *user) loseLoader() {
	u.write("lib/libvulkan.so.1", nil)
	u.write("lib/libvulkan.so", nil)
	u.environment = append(u.environment, "LD_LIBRARY_PATH="+u.path("lib"))
}

const fallbackWarning = "warning: drawing with the software renderer, since no Vulkan"

func TestWithoutVulkanTheSoftwareRendererDrawsUnlessVulkanIsDemanded(t *testing.T) {
	for name, lose := range map[string]func(*user){"NoDriver": (*user).loseDrivers, "NoLoader": (*user).loseLoader} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			lose(u)
			u.succeed(strings.Fields("shot --size 64x36 --renderer software -o chosen.png")...)
			for _, line := range []string{"shot --size 64x36 -o fallen.png", "--offscreen game.png +set vid_size 32x32 +set bots 0", "bench --size 32x32 --frames 2 --runs 1"} {
				if said := u.succeed(strings.Fields(line)...).stderr; (strings.Count(said, fallbackWarning) == 1) != hasVulkan {
					t.Errorf("%s says:\n%s", line, said)
				}
			}
			chosen, _ := os.ReadFile(u.path("chosen.png"))
			if fallen, _ := os.ReadFile(u.path("fallen.png")); len(chosen) < 1000 || !slices.Equal(chosen, fallen) {
				t.Errorf("the pictures have %d and %d bytes, or differ", len(chosen), len(fallen))
			}
			for _, line := range []string{
				"shot -o a.png --renderer vulkan", "shot -o a.png --device 0", "shot -o a.png --validate", "bench --renderer vulkan",
				"bench --suite quick --renderer vulkan", "--offscreen a.png --renderer vulkan +set bots 0",
			} {
				u.refused(statusFailed, line, "Vulkan")
			}
			if said := u.succeed("info").stdout; !strings.Contains(said, "draws in Vulkan's place") {
				t.Errorf("info says:\n%s", said)
			}
		})
	}
}

func TestFlagsThatNeedDifferentRenderersAreRefused(t *testing.T) {
	u := newUser(t)
	u.refused(statusUsage, "shot -o a.png --renderer opengl", "software")
	u.refused(statusUsage, "--renderer software --device 0", "--device", "--renderer software")
	u.refused(statusUsage, "shot -o a.png --renderer vulkan --path software", "--renderer vulkan")
	if hasVulkan {
		u.refused(statusUsage, "bench --renderer software --paths sorted", "sorted", "--renderer software")
		u.refused(statusUsage, "bench --paths software,sorted", "sorted", "software")
	}
}

func TestASettingThatIsRefusedDoesNotChangeTheRenderer(t *testing.T) {
	u := newUser(t)
	u.refused(statusFailed, "shot -o a.png --size 8x8 +set r_renderer software +set r_wireframe 1", "wireframe")
	if hasVulkan {
		u.refused(statusFailed, "shot -o a.png --size 8x8 +set r_path absent", "absent")
	}
}

func TestAReportNamesTheSoftwareRenderer(t *testing.T) {
	u := newUser(t)
	for _, choice := range []string{"--renderer software", "--paths software", "+set r_renderer software"} {
		var report bench.Report
		u.readJSON(&report, strings.Fields("bench --size 64x36 --frames 2 --runs 1 "+choice)...)
		if report.Renderer != renderpath.Software || report.API != "" || len(report.Results) != 1 || report.Results[0].Path != "software" || report.Results[0].Picture.Blank {
			t.Errorf("%s: %+v", choice, report)
		}
	}
	said := u.succeed(strings.Fields("bench --size 64x36 --frames 2 --runs 1 --renderer software")...).stdout
	if !strings.Contains(said, "software renderer") || strings.Contains(said, ", Vulkan") || strings.Contains(said, "a faster GPU") {
		t.Errorf("the report says:\n%s", said)
	}
}

func TestTheSuiteRunsWhatItCanInSoftware(t *testing.T) {
	var report bench.SuiteReport
	newUser(t).readJSON(&report, strings.Fields("bench --suite quick --renderer software --runs 1 --size 320x180")...)
	skips := func(name string) bool {
		return slices.ContainsFunc(report.Skipped, func(w bench.SkippedWorkload) bool { return w.Name == name })
	}
	if !report.Verified || report.Score == nil || !skips("flight-enhanced") || skips("flight-modern") || report.Renderer != renderpath.Software {
		t.Errorf("skipped %v, with warnings %q", report.Skipped, report.Warnings)
	}
}
