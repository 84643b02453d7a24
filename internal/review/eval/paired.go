package eval

import (
	"math"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/model"
)

// Paired counts the defects that a model tells from their fixes.
type Paired struct {
	Pairs int
	// Reported counts the defects that were reported for the right reason, and
	// Found those of them about which it was silent once they were fixed.
	Reported, Found int
	// Unread, Cost and Took are of the fixed versions.
	Unread int
	Cost   review.Cost
	Took   time.Duration
}

// Score is the share of the pairs that were Found.
func (p Paired) Score() float64 { return share(p.Found, p.Pairs) }

// Interval is Wilson's 95% confidence interval for Score.
func (p Paired) Interval() (low, high float64) {
	const z = 1.96
	pairs := float64(p.Pairs)
	found := float64(p.Found)
	centre := (found + z*z/2) / (pairs + z*z)
	margin := z * math.Sqrt(found*(1-p.Score())+z*z/4) / (pairs + z*z)
	return toFourPlaces(centre - margin), toFourPlaces(centre + margin)
}

// toFourPlaces drops the rounding error that would keep a bound from being 0 or 1.
func toFourPlaces(bound float64) float64 {
	return math.Abs(math.Round(bound*1e4)) / 1e4
}

func (p *Paired) add(fix Fix, faulty, fixed outcome) {
	p.Pairs++
	p.Cost = p.Cost.Add(fixed.cost)
	p.Took += fixed.took
	if !fixed.complete {
		p.Unread++
	}
	explains := func(f model.Finding) bool { return fix.defect.holds(f.Anchor) && fix.defect.explainedBy(f) }
	if !slices.ContainsFunc(faulty.found, explains) {
		return
	}
	p.Reported++
	// Silence about code that was not read shows nothing.
	if fixed.complete && !slices.ContainsFunc(fixed.found, func(f model.Finding) bool { return fix.place.holds(f.Anchor) }) {
		p.Found++
	}
}
