package lifecycle_test

import (
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestScoreAndVerdict(t *testing.T) {
	open := func(severities ...model.Severity) (findings []model.Finding) {
		for _, severity := range severities {
			findings = append(findings, model.Finding{Severity: severity})
		}
		return findings
	}
	closed := []model.Finding{
		{Severity: model.Critical, Decision: model.Rejected},
		{Severity: model.Critical, Tracking: model.Tracking{Status: model.Addressed}},
		{Severity: model.Critical, Tracking: model.Tracking{Status: model.Obsolete}},
	}
	for name, tc := range map[string]struct {
		findings          []model.Finding
		complete, changes bool
		score             int
		verdict           model.Verdict
	}{
		"only closed findings":     {closed, true, false, 100, model.Pass},
		"a question and a nit":     {open("", model.Low), true, false, 98, model.Pass},
		"changes requested":        {nil, true, true, 100, model.Provisional},
		"one high":                 {open(model.High), true, false, 85, model.Provisional},
		"one high, not all read":   {open(model.High), false, false, 85, model.Incomplete},
		"two highs":                {open(model.High, model.High), true, false, 70, model.Fail},
		"a critical, not all read": {open(model.Critical), false, false, 75, model.Fail},
		"six mediums":              {slices.Repeat(open(model.Medium), 6), true, false, 70, model.Pass},
		"seven mediums":            {slices.Repeat(open(model.Medium), 7), true, false, 65, model.Fail},
		"never below zero":         {slices.Repeat(open(model.Critical), 5), true, false, 0, model.Fail},
	} {
		score, verdict := lifecycle.Score(tc.findings), lifecycle.Verdict(tc.findings, tc.complete, tc.changes)
		if score != tc.score || verdict != tc.verdict {
			t.Errorf("%s: got %d %s, want %d %s", name, score, verdict, tc.score, tc.verdict)
		}
	}
}
