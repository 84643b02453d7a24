package submission

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

const summaryKey = "summary"

// score sets the round's result from what readers will see, with some more.
func (b *builder) score(more []model.Finding) {
	findings := slices.Concat(b.visible, more)
	changesRequested := b.host.verdict == model.EventRequestChanges
	if b.Event != model.EventComment && b.refused.reviews == "" && b.refused.verdict == "" {
		changesRequested = b.Event == model.EventRequestChanges
	}
	b.round.Score = lifecycle.Score(findings)
	b.round.Verdict = lifecycle.Verdict(findings, b.Coverage.Suffices(), changesRequested)
}

// noteUnsent explains a verdict that differs from the header's because findings stay behind.
func (b *builder) noteUnsent() {
	complete := b.Coverage.Suffices()
	withAll := lifecycle.Verdict(b.Findings, complete, false)
	if !b.Unattended && !b.plan.Empty() && withAll != lifecycle.Verdict(b.visible, complete, false) {
		b.plan.Notes = append(b.plan.Notes, Note{Text: "the verdict leaves out findings that are not sent; with them it would be " + string(withAll)})
	}
}

func (b *builder) planSummary() {
	if !b.plan.Plain {
		b.noteUnsent()
	}
	existing := b.host.summary()
	wanted := existing.Summary || b.Unattended || slices.ContainsFunc(b.visible, b.callsForSummary)
	switch {
	case !wanted:
	case b.NoSummary || b.plan.Plain:
		b.holdUnsummarised(b.visible, "the summary is turned off")
		if b.Overview != "" {
			b.plan.Notes = append(b.plan.Notes, Note{Text: "the overview is not posted, since the summary is turned off"})
		}
	case b.refused.byKey[summaryKey] != "":
		why := "the summary could not be written (" + b.refused.byKey[summaryKey] + ")"
		b.plan.Notes = append(b.plan.Notes, Note{Text: why})
		b.holdUnsummarised(b.visible, why)
	case existing.Edited:
		why := "the summary was edited on " + b.host.name() + ", so it is left as it is; delete it to have it made again"
		b.plan.Notes = append(b.plan.Notes, Note{Text: why})
		b.holdUnsummarised(b.visible, why)
	default:
		b.writeSummary(existing)
		b.deleteStrayComments()
	}
}

func (b *builder) callsForSummary(f model.Finding) bool {
	return f.Posting.InSummary || (f.Severity != "" && !b.SummaryChoice.LeavesPlain(f))
}

// awaitsSummary reports whether a finding depends on this summary to be posted.
func awaitsSummary(f model.Finding) bool { return f.Posting.InSummary && f.Posting.URL == "" }

func (b *builder) holdUnsummarised(findings []model.Finding, why string) {
	for _, f := range findings {
		if awaitsSummary(f) {
			b.hold(f, why)
		}
	}
}

func (b *builder) writeSummary(existing markedComment) {
	earlier := slices.DeleteFunc(slices.Clone(b.Rounds), func(r model.Round) bool { return r.Number >= b.round.Number || !r.Ended() })
	body, omitted := b.writer.Summary(post.Summary{Rounds: append(earlier, b.round), Findings: b.visible, Coverage: b.Coverage, Overview: b.Overview})
	b.holdUnsummarised(omitted, "this token cannot review, and the summary is full")
	if existing.Summary && !b.needsRewrite(existing, body) {
		return
	}
	b.plan.Summary = &Summary{URL: existing.URL, Body: body, Holds: []string{}, id: existing.ID}
	for _, f := range b.visible {
		if awaitsSummary(f) && !slices.ContainsFunc(omitted, func(o model.Finding) bool { return o.UID == f.UID }) {
			b.plan.Summary.Holds = append(b.plan.Summary.Holds, f.ID)
		}
	}
}

// needsRewrite reports whether a new text is worth a write. Another machine has
// other short ids and knows nothing of the model's coverage, and that alone is
// no news.
func (b *builder) needsRewrite(existing markedComment, body string) bool {
	if post.Same(existing.Body, body) {
		return false
	}
	reviews := b.plan.Review || b.Resumed || b.host.hasReview(b.ID)
	updatesThreads := len(b.plan.Updates)+len(b.plan.Done) > 0
	if reviews || updatesThreads || b.Unattended {
		return true
	}
	next := post.Parse(body)
	if n := len(existing.Rounds); n > 0 && existing.Rounds[n-1].Verdict == model.Incomplete && b.round.Verdict != model.Incomplete {
		return true
	}
	sameScore := func(x, y model.Round) bool { return x.Number == y.Number && x.Score == y.Score }
	return !slices.EqualFunc(existing.Rounds, next.Rounds, sameScore) ||
		!slices.Equal(existing.Standings, next.Standings) || len(existing.Findings) != len(next.Findings)
}
