package eval

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// Chance is what to expect of one finding on a random added line in each case.
// In small changes that is a lot, and a model has shown nothing until it beats it.
type Chance struct {
	labels, findings int
	hits             float64
}

// F1 is as a Score's.
func (ch Chance) F1() float64 { return 2 * ch.hits / float64(max(ch.findings+ch.labels, 1)) }

func (ch *Chance) add(c Case) {
	var added, onLabel int
	for _, f := range c.Subject.Snapshot.Change.Files {
		for _, hunk := range f.Hunks {
			for _, line := range hunk.Lines {
				if !line.Added() {
					continue
				}
				added++
				guess := model.Anchor{Path: f.Path, Side: model.Right, StartLine: line.New, Line: line.New}
				if slices.ContainsFunc(c.Labels, func(l Label) bool { return l.holds(guess) }) {
					onLabel++
				}
			}
		}
	}
	ch.labels += len(c.Labels)
	ch.findings += min(added, 1)
	ch.hits += share(onLabel, added)
}
