package report

import (
	"time"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Review is what review prints.
type Review struct {
	Round    int           `json:"round"`
	Head     *string       `json:"head"`
	Score    int           `json:"score"`
	Verdict  model.Verdict `json:"verdict"`
	Coverage Coverage      `json:"coverage"`
	Findings []Finding     `json:"findings"`
	Overview *Overview     `json:"overview"`
	Cost     Cost          `json:"cost"`
	Problems []string      `json:"problems"`
}

// NewReview reports a review run at head. The overview may be nil.
func NewReview(head string, state record.State, result analysis.ReviewResult, overview *analysis.Overview) Review {
	return Review{
		Round: state.Round().Number, Head: orNull(head), Score: state.Score, Verdict: state.Verdict,
		Coverage: newCoverage(state.Coverage),
		Findings: NewFindings(state.Findings),
		Overview: (*Overview)(overview),
		Cost:     newCost(result.Cost, result.Took),
		Problems: each(result.Problems(), error.Error),
	}
}

// Coverage says how much of a change a model read.
type Coverage struct {
	Files      int     `json:"files"`
	Reviewed   int     `json:"reviewed"`
	Skipped    []Skip  `json:"skipped"`
	Model      *string `json:"model"`
	ChecksOnly bool    `json:"checks_only"`
}

func newCoverage(c model.Coverage) Coverage {
	return Coverage{c.Files, c.Reviewed, each(c.Skipped, func(s model.Skip) Skip { return Skip(s) }), orNull(c.Model), c.ChecksOnly}
}

// A Skip is a file that no model read. Unread says that it needed reading.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Unread bool   `json:"unread"`
}

// An Overview is the model's summary and rating of a change.
type Overview struct {
	Text   string `json:"text"`
	Rating string `json:"rating"`
}

// Cost is what a model's work took.
type Cost struct {
	Calls        int     `json:"calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Seconds      float64 `json:"seconds"`
	ModelSeconds float64 `json:"model_seconds"`
}

func newCost(c review.Cost, took time.Duration) Cost {
	seconds := func(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
	return Cost{c.Calls, c.Usage.InputTokens, c.Usage.OutputTokens, seconds(took), seconds(c.Waited)}
}
