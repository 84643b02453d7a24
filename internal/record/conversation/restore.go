package conversation

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// Restore gives a placed finding the status that the host records for it. That
// word was given on the code of some round, so the finding is taken there first,
// and the next sync reopens it if a later push took the fix back.
func (p *Placer) Restore(f model.Finding, remark Remark) model.Finding {
	if !remark.Status.Closed() && remark.Status != model.Disputed {
		return p.verifyByBadge(f, remark)
	}
	round := p.roundOf(remark)
	head := round.Head
	_, exact := p.snapshots[head]
	if !exact {
		head = p.now.Change.Head
	}
	there := f
	there.Anchor, there.Placement = p.trackerAt(head).Move(f.Anchor, f.Placement)
	if f.Cited != nil {
		there.Cited = p.trackerAt(head).Follow(f).Cited
	}
	// Without that round's code, lines that are as they were may be a fix undone.
	linesRemain := there.Placement != model.Outdated && slices.Equal(there.Anchor.Text, f.Verified.Text)
	if !exact && remark.Status.Closed() && linesRemain {
		return f
	}
	return lifecycle.Restore(there, remark.Status, round.Number)
}

// verifyByBadge is for a finding whose own commit is gone, so that only its
// thread's hunk is known. Its badge says on which later code it still held.
func (p *Placer) verifyByBadge(f model.Finding, remark Remark) model.Finding {
	if f.Verified.Snapshot != "" || f.Verified.Line == 0 {
		return f
	}
	for _, round := range slices.Backward(p.rounds) {
		held := slices.ContainsFunc(remark.Sent, func(a model.Action) bool {
			return a.Kind == model.Badge && a.Status == model.Persists && a.Round == round.Number
		})
		if _, known := p.snapshots[round.Head]; !held || !known {
			continue
		}
		if there, placement := p.trackerAt(round.Head).Move(f.Anchor, f.Placement); placement != model.Outdated {
			f.Verified = there
			break
		}
	}
	return f
}

// roundOf is the round in which a remark was closed, or else the last.
func (p *Placer) roundOf(remark Remark) model.Round {
	for _, round := range slices.Backward(p.rounds) {
		if round.Number == remark.ClosedRound || remark.ClosedRound == 0 {
			return round
		}
	}
	return model.Round{Number: max(remark.ClosedRound, 1)}
}

func (p *Placer) trackerAt(head string) *lifecycle.Tracker {
	if p.trackers[head] == nil {
		p.trackers[head] = lifecycle.NewTracker(p.snapshots[head], func(key string) (lifecycle.Snapshot, bool) {
			for _, s := range p.snapshots {
				if s.Key == key {
					return s, true
				}
			}
			return lifecycle.Snapshot{}, false
		})
	}
	return p.trackers[head]
}
