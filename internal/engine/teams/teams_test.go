package teams_test

import (
	"testing"

	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

func TestAStateComesBackFromItsConfigStrings(t *testing.T) {
	configs := map[protocol.ConfigIndex]string{teams.MatchConfig: "a mod's own 1"}
	get := func(index protocol.ConfigIndex) string { return configs[index] }
	if state, ok := teams.Read(get); ok {
		t.Errorf("read %+v from a mod's string", state)
	}
	want := teams.State{Rules: teams.CTF, Phase: teams.Countdown, SecondsLeft: -1, Sides: [2]teams.Side{{Score: -3, Flag: teams.Taken, Carrier: 256}, {Score: 7, Flag: teams.Home}}}
	want.Write(func(index protocol.ConfigIndex, value string) { configs[index] = value })
	if got, ok := teams.Read(get); !ok || got != want {
		t.Errorf("got %+v from %v, want %+v", got, configs, want)
	}
}

func TestASkinTellsTheTeam(t *testing.T) {
	for skin, want := range map[string]string{`Ann\female/CTF_B`: "blue", "ctf_r": "red", `ctf_r\male/grunt`: "", "": ""} {
		if team, ok := teams.Wearing(skin); ok != (want != "") || ok && team.String() != want {
			t.Errorf("%q: %v, %t; want %q", skin, team, ok, want)
		}
	}
}
