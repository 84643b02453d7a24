package lifecycle

import "github.com/gh-grippy/gh-grippy/model"

const (
	fullScore    = 100
	passingScore = 70
)

// Score is 100 less 25, 15, 5 or 2 for each open finding by severity, and never
// below 0. For the score that is posted, pass only the accepted findings.
func Score(findings []model.Finding) int {
	open := openBySeverity(findings)
	return max(0, fullScore-25*open[model.Critical]-15*open[model.High]-5*open[model.Medium]-2*open[model.Low])
}

// Verdict sums up the open findings. Complete says that every reviewable file
// was read, or that the user chose to go without a model.
func Verdict(findings []model.Finding, complete, changesRequested bool) model.Verdict {
	open := openBySeverity(findings)
	switch {
	case open[model.Critical] > 0, open[model.High] > 1, Score(findings) < passingScore:
		return model.Fail
	case !complete:
		return model.Incomplete
	case open[model.High] == 1, changesRequested:
		return model.Provisional
	}
	return model.Pass
}

func openBySeverity(findings []model.Finding) map[model.Severity]int {
	open := map[model.Severity]int{}
	for _, f := range findings {
		// A thread's severity is someone else's word.
		if f.Open() && f.Source != model.FromThread {
			open[f.Severity]++
		}
	}
	return open
}
