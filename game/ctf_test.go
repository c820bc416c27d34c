package game

import (
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

func checkBotsCapture(t *testing.T, files fs.FS, level string) {
	t.Helper()
	r := newBotRig(t, files, 1, "sv_gametype ctf; sv_tick 10; bots 8; map "+level)
	captures := func() int { return r.game.Teams()[0].Captures + r.game.Teams()[1].Captures }
	for captures() == 0 && r.game.w.Now < 10*time.Minute {
		r.Run(time.Second)
	}
	if red, blue := r.game.Teams()[0], r.game.Teams()[1]; captures() == 0 || len(red.Players) != 4 || len(blue.Players) != 4 {
		t.Errorf("after %v: %+v", r.game.w.Now, r.game.Teams())
	}
	for i, score := range r.scores() {
		if score.LongestStuck > 10*time.Second {
			t.Errorf("bot %d was stuck for %v", i, score.LongestStuck)
		}
	}
}

func TestBotsCaptureFlags(t *testing.T) {
	t.Run("temple", func(t *testing.T) { checkBotsCapture(t, builtin.FS(), "temple") })
	t.Run("demo1", func(t *testing.T) { checkBotsCapture(t, os.DirFS(testenv.Data(t, "demo", "baseq2")), "demo1") })
}

func TestTheSameSeedGivesTheSameGameOfCTF(t *testing.T) {
	hash := func(seed uint64) string {
		r := newBotRig(t, botCourse{}.files(), seed, "sv_gametype ctf; sv_tick 10; bots 4; map course")
		r.Run(20 * time.Second)
		return r.game.StateHash()
	}
	if first, again, other := hash(1), hash(1), hash(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 give %s, %s and %s", first, again, other)
	}
}

// BenchmarkCTF is ten seconds of a full game.
func BenchmarkCTF(b *testing.B) {
	r := newBotRig(b, builtin.FS(), 1, "maxclients 65; bots 64; map temple")
	r.Run(3 * time.Second) // the survey
	for b.Loop() {
		r.Run(10 * time.Second)
	}
	b.ReportMetric(10*float64(b.N)/b.Elapsed().Seconds(), "times-real-time")
}
