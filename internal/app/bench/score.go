package bench

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
)

// pointsPerFPS turns a frame rate into a score.
const pointsPerFPS = 100

// SuiteReport is how a device did on a fixed set of workloads.
type SuiteReport struct {
	Header
	Suite    SuiteInfo `json:"suite"`
	Verified bool      `json:"verified"` // every workload is
	// Score is null, and SubScores empty, unless the suite is verified.
	Score     *float64          `json:"score"`
	SubScores []SubScore        `json:"sub_scores"`
	Seconds   float64           `json:"seconds"`
	Workloads []SuiteResult     `json:"workloads"`
	Skipped   []SkippedWorkload `json:"skipped"`
}

// SuiteInfo identifies a set of workloads.
type SuiteInfo struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
}

// Group is the workloads that make one sub-score.
type Group string

// RayGroup needs ray queries. It is left out of the score, which every device can then earn alike.
const RayGroup Group = "rays"

// SubScore is the score of one group.
type SubScore struct {
	Name  Group   `json:"name"`
	Score float64 `json:"score"`
}

// SuiteResult is the report of one workload.
type SuiteResult struct {
	Name     string `json:"name"`
	Group    Group  `json:"group"`
	Verified bool   `json:"verified"`        // every path's pictures match the references
	Error    string `json:"error,omitempty"` // that stopped it; there are then no results
	Report

	Expected []*image.NRGBA `json:"-"` // the references
}

// SkippedWorkload is one that the device cannot run.
type SkippedWorkload struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// ReferenceCheck is how one picture compares with its reference.
type ReferenceCheck struct {
	Frame int     `json:"frame"`
	Size  string  `json:"size"`
	PSNR  float64 `json:"psnr_db"`
	// Patch is the error, out of 255, of the small patch that differs most.
	Patch float64 `json:"worst_patch"`
	// Detail is the error in fine contrast, as a share of the reference's.
	Detail float64 `json:"detail_error"`
	Fault  Fault   `json:"fault"` // empty if it matches
}

// Fault is what is wrong with a picture.
type Fault string

// The faults.
const (
	Blank Fault = "blank"
	Wrong Fault = "wrong"
)

// Conclude verifies the workloads and, if all is right, scores them.
func (s *SuiteReport) Conclude() {
	s.warnOfAll(s.reports())
	s.Verified, s.SubScores = len(s.Workloads) > 0, []SubScore{}
	var blank []string
	for i := range s.Workloads {
		w := &s.Workloads[i]
		w.Verified = len(w.Results) > 0 && !slices.ContainsFunc(w.Results, func(r Result) bool { return len(r.References) == 0 || r.drewWrong() })
		s.Verified = s.Verified && w.Verified
		switch {
		case w.Verified:
		case len(w.Results) > 0 && !slices.ContainsFunc(w.Results, func(r Result) bool { return r.fault() == nil || r.fault().Fault != Blank }):
			blank = append(blank, w.Name)
		default:
			s.warnf("%s: %s", w.Name, strings.Join(w.faults(), "; "))
		}
	}
	if blank != nil {
		s.warnf("%s: the pictures are blank", strings.Join(blank, ", "))
	}
	if s.Verified {
		s.score()
	}
}

func (w *SuiteResult) faults() (faults []string) {
	if w.Error != "" {
		return []string{w.Error}
	}
	for _, result := range w.Results {
		if check := result.fault(); check != nil {
			faults = append(faults, fmt.Sprintf("frame %d on %s is %s (%.1f dB)", check.Frame, result.label(), check.Fault, check.PSNR))
		}
	}
	return faults
}

func (s *SuiteReport) score() {
	var groups []Group
	rates := map[Group][]float64{}
	for _, w := range s.Workloads {
		if rates[w.Group] == nil {
			groups = append(groups, w.Group)
		}
		rates[w.Group] = append(rates[w.Group], w.fastest().FPS)
	}
	var counted []float64
	for _, group := range groups {
		points := pointsPerFPS * geometricMean(rates[group])
		s.SubScores = append(s.SubScores, SubScore{group, math.Round(points)})
		if group != RayGroup {
			counted = append(counted, points)
		}
	}
	s.Score = new(math.Round(geometricMean(counted)))
}

func (s *SuiteReport) reports() (reports []*Report) {
	for i := range s.Workloads {
		if w := &s.Workloads[i]; len(w.Results) > 0 {
			reports = append(reports, &w.Report)
		}
	}
	return reports
}

// sameScale reports whether two scores can be compared. A device may skip some workloads
// that count, for want of memory, and its mean is then of the others.
func (s *SuiteReport) sameScale(other *SuiteReport) bool {
	return s.title() == other.title() && slices.Equal(s.counted(), other.counted())
}

// counted names the workloads that the score is made of.
func (s *SuiteReport) counted() (names []string) {
	for i := range s.Workloads {
		if w := &s.Workloads[i]; w.Group != RayGroup {
			names = append(names, w.Name)
		}
	}
	return names
}

// title names the suite, and what it was run at.
func (s *SuiteReport) title() string {
	title := fmt.Sprintf("%s suite, version %d, at %s", s.Suite.Name, s.Suite.Version, s.Size)
	if s.inSoftware() {
		title += ", classic and modern looks only"
	}
	return title
}
