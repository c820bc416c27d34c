package bench

import (
	"slices"
	"testing"
)

// concluded is a suite of workloads that each ran on a slow path and a fast one.
func concluded(device string, speed float64, change func(*SuiteReport)) *SuiteReport {
	s := &SuiteReport{Header: Header{Device: device, Size: "4x3"}, Suite: SuiteInfo{"quick", 1}}
	for _, w := range []struct {
		name  string
		group Group
		fps   float64
	}{{"flight", "arena", 2}, {"fight", "arena", 8}, {"fill", "fill", 9}, {"rays", RayGroup, 0.5}} {
		report := Report{Header: s.Header, Workload: WorkloadInfo{Name: w.name}, Results: []Result{
			{Path: "slow", FPS: speed * w.fps / 2, References: []ReferenceCheck{{}}},
			{Path: "fast", FPS: speed * w.fps, RunFPS: []float64{speed * w.fps, speed * w.fps}, References: []ReferenceCheck{{}}},
		}}
		s.Workloads = append(s.Workloads, SuiteResult{Name: w.name, Group: w.group, Report: report})
	}
	change(s)
	s.Conclude()
	return s
}

func asIs(*SuiteReport) {}

func TestScoreFollowsItsFormula(t *testing.T) {
	s := concluded("A", 1, asIs)
	if want := []SubScore{{"arena", 400}, {"fill", 900}, {RayGroup, 50}}; !s.Verified || *s.Score != 600 || !slices.Equal(s.SubScores, want) {
		t.Errorf("%v points, from %v", *s.Score, s.SubScores)
	}
	if without := concluded("A", 1, func(s *SuiteReport) { s.Workloads = s.Workloads[:3] }); *without.Score != 600 {
		t.Errorf("%v points without ray queries", *without.Score)
	}
}

func TestAnyFaultMeansNoScore(t *testing.T) {
	for name, change := range map[string]func(*SuiteReport){
		"a slow path is wrong": func(s *SuiteReport) { s.Workloads[2].Results[0].References[0].Fault = Wrong },
		"a path is unchecked":  func(s *SuiteReport) { s.Workloads[2].Results[1].References = nil },
		"a workload failed":    func(s *SuiteReport) { s.Workloads[2].Results, s.Workloads[2].Error = nil, "the device was lost" },
	} {
		s := concluded("A", 1, change)
		if s.Verified || s.Score != nil || len(s.SubScores) != 0 || s.Workloads[2].Verified || !s.Workloads[0].Verified || len(s.Warnings) != 1 {
			t.Errorf("when %s: score %v, %v, and warnings %q", name, s.Score, s.SubScores, s.Warnings)
		}
		wantAll(t, textOf(t, saved(t, "a.json", s).Page()), "No score: 1 of 4 workloads")
	}
}

func TestGatherRanksOnlyTheSameSuite(t *testing.T) {
	slow, fast := saved(t, "a.json", concluded("A", 1, asIs)), saved(t, "b.json", concluded("B", 2, asIs))
	wantAll(t, textOf(t, Gather([]Saved{slow, fast})), "1200 points: B has the highest score", "+100.0%", "faster")

	later := saved(t, "c.json", concluded("C", 2, func(s *SuiteReport) {
		s.Suite.Version++
		for i := range s.Workloads {
			s.Workloads[i].Workload.Version++
		}
	}))
	wantAll(t, textOf(t, Gather([]Saved{slow, later})), "No verdict")
}

func TestGatherRanksOnlyScoresOfTheSameWorkloads(t *testing.T) {
	without := func(i int) Saved {
		return saved(t, "b.json", concluded("B", 2, func(s *SuiteReport) {
			s.Skipped = []SkippedWorkload{{Name: s.Workloads[i].Name}}
			s.Workloads = slices.Delete(s.Workloads, i, i+1)
		}))
	}
	whole := saved(t, "a.json", concluded("A", 1, asIs))
	wantAll(t, textOf(t, Gather([]Saved{whole, without(3)})), "B has the highest score", "B did not run rays.")
	wantAll(t, textOf(t, Gather([]Saved{whole, without(0)})), "3 of 4: workloads are in several reports", "B did not run flight.")
}

func TestASavedSuiteMayHaveLostSomeComparisons(t *testing.T) {
	s := concluded("A", 2, asIs)
	Compare(s, concluded("A", 1, asIs), "old.json")
	s.Workloads[1].Comparison = nil
	wantAll(t, textOf(t, saved(t, "a.json", s).Page()), "Against old.json", "+100.0%")
}
