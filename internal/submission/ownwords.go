package submission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// goesPlain reports whether the user's comments go with no summary, score or round.
func (b *builder) goesPlain(fresh []model.Finding) bool {
	if b.SummaryChoice != record.SummaryUnchosen {
		return b.SummaryChoice == record.SummaryOff
	}
	// A summary that is there already must not fall behind its threads.
	if !b.PreferPlain || b.host.summary().Summary {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(b.visible, fresh), func(f model.Finding) bool { return f.Source != model.FromHuman })
}

// writerFor writes on a finding's thread.
func (b *builder) writerFor(f model.Finding) post.Writer {
	writer := b.writer
	writer.OwnWords = b.isPlain(f)
	return writer
}

func (b *builder) isPlain(f model.Finding) bool {
	return (b.plan.Plain && f.Source == model.FromHuman) || b.SummaryChoice.LeavesPlain(f)
}

// findClosable lists, for an approval, what is resolved on the host and open here.
func (b *builder) findClosable() {
	if b.Event != model.EventApprove {
		return
	}
	for _, f := range b.visible {
		thread, ok := b.host.threadOf(f)
		reopening := slices.ContainsFunc(b.plan.Updates, func(u Update) bool { return u.FindingID == f.ID && u.Kind == model.Reopen })
		staysResolved := ok && thread.Resolved && !reopening
		if staysResolved && f.Open() && !thread.Declined {
			b.plan.Closable = append(b.plan.Closable, noteOn(f, f.Summary()))
		}
	}
}

// ClosableOffer says in a sentence what Outbox.CloseResolved would be for.
func (p Plan) ClosableOffer() string {
	if len(p.Closable) == 1 {
		return "1 of your threads was resolved, and nothing has shown it fixed."
	}
	return fmt.Sprintf("%d of your threads were resolved, and nothing has shown them fixed.", len(p.Closable))
}

// LeftBehind says what a submit did not take, as in "2 undecided findings", or is empty.
func LeftBehind(state record.State) string {
	var undecided, replies, unfinished int
	for _, f := range state.Findings {
		proposed := f.Decision == model.Proposed && !f.Posted() && f.Repeats == ""
		if proposed && f.Open() {
			undecided++
		}
	}
	for _, a := range state.Actions {
		if a.Kind == model.Reply && a.Decision == model.Proposed {
			replies++
		}
	}
	for _, d := range state.Drafts {
		if d.Body != "" {
			unfinished++
		}
	}
	var parts []string
	if pending := state.Pending(); pending > 0 {
		parts = append(parts, fmt.Sprint(pending, " pending"))
	}
	parts = appendCount(parts, undecided, "undecided finding")
	parts = appendCount(parts, replies, "proposed reply")
	parts = appendCount(parts, unfinished, "unfinished comment")
	return strings.Join(parts, ", ")
}

func appendCount(parts []string, n int, thing string) []string {
	if n == 0 {
		return parts
	}
	return append(parts, strings.Replace(text.Pluralize(n, thing), "replys", "replies", 1))
}
