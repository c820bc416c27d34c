package main

import (
	"strings"
	"testing"
)

func TestAServerSaysWhatItMakesOfItsConfig(t *testing.T) {
	u := newUser(t)
	u.write("server.cfg", []byte("set maxclients 12 # slots\nset fraglimit twelve\nfirst_unknown\nset skill 9\n"+
		"set sv_idlekick 60\nset admin Me s\nset own 1; echo $own\nset timeout 30\nset net_ip 127.0.0.1\n"))
	said := u.succeed("serve", "--simulate", "1s", "+exec", "server.cfg", "+wait", "+serverinfo", "+sv_timeout", "+ip").stderr
	for _, want := range []string{
		"maxclients          12\n", "warning: server.cfg:2: fraglimit", "\nwarning: server.cfg:3: unknown", "server.cfg:4: skill",
		"ignores: sv_idlekick\n", `sv_timeout is "30"`, `ip is "127.0.0.1"`,
	} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in:\n%s", want, said)
		}
	}
}

func TestAMapAfterASettingIsNotSwallowed(t *testing.T) {
	u := newUser(t)
	for setting, status := range map[string]int{"fraglimit": statusFailed, "hostname": statusDone} {
		if result := u.run("serve", "--simulate", "1s", "+set", setting, "1", "arena"); result.status != status || !strings.Contains(result.stderr, "before the first +") {
			t.Errorf("%s: %+v", setting, result)
		}
	}
}

func TestBenchAndShotRefuseATypo(t *testing.T) {
	u := newUser(t)
	u.refused(statusUsage, "bench --size 8x8 --frames 1 --runs 1 +set r_msaa_sample 4", "r_msaa_sample")
	u.refused(statusUsage, "shot --size 8x8 -o a.png +r_msaa_sample 4", "r_msaa_sample")
	u.write("big.json", []byte(`{"results": [`+strings.Repeat(" ", 16<<20)+`{}]}`))
	u.refused(statusFailed, "bench --compare big.json", "big.json", "limit of 16 MiB")
}

func TestABotWithALongNameIsFound(t *testing.T) {
	said := newUser(t).succeed("serve", "--simulate", "1s", "+addbot", "Александра", "+sv", "addbot", "+kick", "александра", "+status").stderr
	if strings.Contains(said, "Александра") || !strings.Contains(said, " bot\n") {
		t.Errorf("after the kick:\n%s", said)
	}
}
