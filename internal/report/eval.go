package report

import (
	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/review/eval"
)

// An Eval is what eval prints.
type Eval struct {
	Provider string   `json:"provider"`
	Model    string   `json:"model"`
	Cases    int      `json:"cases"`
	LeftOut  []string `json:"left_out"`
	Unpaired []string `json:"unpaired"`
	Engine   Score    `json:"engine"`
	Unfolded Score    `json:"unfolded"`
	Baseline *Score   `json:"baseline"`
	ChanceF1 float64  `json:"chance_f1"`
}

// A Score says how well one way of reviewing found the labelled defects.
type Score struct {
	Precision    float64 `json:"precision"`
	Recall       float64 `json:"recall"`
	F1           float64 `json:"f1"`
	ValidAnchors float64 `json:"valid_anchors"`
	Labels       int     `json:"labels"`
	Findings     int     `json:"findings"`
	Hits         int     `json:"hits"`
	Explained    int     `json:"explained"`
	Unread       int     `json:"unread"`
	Cost
	Paired           Paired  `json:"paired"`
	FalseFindings    int     `json:"false_findings"`
	FalsePer100Lines float64 `json:"false_per_100_lines"`
}

// Paired says how many defects were told from their fixes. Unread and the Cost
// are of the fixed versions.
type Paired struct {
	Score    float64 `json:"score"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Pairs    int     `json:"pairs"`
	Reported int     `json:"reported"`
	Found    int     `json:"found"`
	Unread   int     `json:"unread"`
	Cost
}

// NewEval reports a measurement, and its baseline if one was run.
func NewEval(r analysis.EvalResult, withBaseline bool) Eval {
	out := Eval{
		Provider: r.Model.Provider, Model: r.Model.Model, Cases: r.Cases, LeftOut: append([]string{}, r.LeftOut...),
		Unpaired: append([]string{}, r.Unpaired...),
		Engine:   newScore(r.Engine), Unfolded: newScore(r.Unfolded), ChanceF1: r.Chance.F1(),
	}
	if withBaseline {
		out.Baseline = new(newScore(r.Baseline))
	}
	return out
}

func newScore(s eval.Score) Score {
	return Score{
		Precision: s.Precision(), Recall: s.Recall(), F1: s.F1(), ValidAnchors: s.ValidAnchors(),
		Labels: s.Labels, Findings: s.Findings, Hits: s.Hits, Explained: s.Explained, Unread: s.Unread,
		Cost: newCost(s.Cost, s.Took), Paired: newPaired(s.Paired), FalseFindings: s.False, FalsePer100Lines: s.FalsePer100Lines(),
	}
}

func newPaired(p eval.Paired) Paired {
	low, high := p.Interval()
	return Paired{
		Score: p.Score(), Low: low, High: high,
		Pairs: p.Pairs, Reported: p.Reported, Found: p.Found, Unread: p.Unread, Cost: newCost(p.Cost, p.Took),
	}
}
