package lifecycle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Plan returns the actions that a finding's status calls for and that have not
// been sent. Queue is every action on its thread so far, oldest first.
//
// Badges and resolves come accepted. Replies and reopenings speak in the user's
// name, so they come proposed. An action's Occasion is the same for as long as
// its reason is, so a caller can keep the user's decision on it.
func Plan(f model.Finding, round int, queue []model.Action) []model.Action {
	if f.Source == model.FromThread || f.Posting == nil || f.Decision == model.Rejected {
		return nil
	}
	if f.Waiver != nil {
		return nil
	}
	p := planner{finding: f, round: round, queue: queue}
	if f.Posting.CommentID == "" {
		// A review's body has no thread to answer or resolve, so a badge says it all.
		postedObsolete := f.Status == model.Obsolete && f.ClosedRound <= f.Posting.Round
		if f.Posting.URL != "" && !f.Posting.InSummary && !postedObsolete {
			p.badge()
		}
		return p.actions
	}
	switch f.Status {
	case model.Addressed:
		if p.lastSent(model.Reply).Status != model.Addressed || p.lastSent(model.Badge).Status == model.Persists {
			p.reply("This is fixed.")
		}
		p.badge()
		p.resolve()
	case model.Obsolete:
		p.resolve()
	case model.Persists:
		if stillFound(f) && !p.said(f.Checked.News) {
			p.reply(f.Checked.News)
		}
		p.badge()
		p.reopen()
	}
	return p.actions
}

type planner struct {
	finding model.Finding
	round   int
	queue   []model.Action
	actions []model.Action
}

func (p *planner) add(kind model.ActionKind, decision model.Decision, body string, reason any) {
	occasion := fmt.Sprint(kind, " ", p.finding.Status, " ", reason)
	if slices.ContainsFunc(p.queue, func(a model.Action) bool { return a.Sent && a.Occasion == occasion }) {
		return
	}
	p.actions = append(p.actions, model.Action{
		FindingID: p.finding.ID, Kind: kind, Body: body, Status: p.finding.Status,
		Round: p.round, Occasion: occasion, Decision: decision,
	})
}

// lastSent returns the latest planned action of a kind that went out.
func (p *planner) lastSent(kind model.ActionKind) model.Action {
	for _, a := range slices.Backward(p.queue) {
		if a.Sent && a.Kind == kind && a.Status != "" {
			return a
		}
	}
	return model.Action{}
}

// said reports whether a reply's words are on the thread already.
func (p *planner) said(body string) bool {
	if slices.ContainsFunc(p.queue, func(a model.Action) bool { return a.Sent && a.Body == body }) {
		return true
	}
	thread := p.finding.Thread
	return thread != nil && slices.ContainsFunc(thread.Comments, func(c model.Comment) bool {
		return c.Mine && !c.Pending && strings.Contains(c.Body, body)
	})
}

// reply and badge leave a comment with no severity, such as a question, alone.
func (p *planner) reply(body string) {
	if p.finding.Severity != "" && body != "" {
		p.add(model.Reply, model.Proposed, body, emptyDigest.add(uint64(p.finding.ClosedRound)).addText(body))
	}
}

func (p *planner) badge() {
	f := p.finding
	last := p.lastSent(model.Badge)
	switch {
	case f.Severity == "":
	case f.Status.Closed() && !last.Status.Closed():
		p.add(model.Badge, model.Accepted, "", f.ClosedRound)
	case f.Status == model.Persists && (last.Status.Closed() || max(last.Round, f.Posting.Round) < p.round):
		p.add(model.Badge, model.Accepted, "", p.round)
	}
}

func (p *planner) resolve() {
	if !p.resolved() && !p.userQueued() {
		p.add(model.Resolve, model.Accepted, "", p.finding.ClosedRound)
	}
}

// reopen needs more than unchanged code, and never overrules the user.
func (p *planner) reopen() {
	f := p.finding
	if !p.resolved() || p.userQueued() {
		return
	}
	userClosed := f.Marked != nil && f.Marked.Status.Closed()
	confirmed := stillFound(f) || onCurrentCode(f, f.Marked)
	if userClosed || !confirmed {
		return
	}
	// Each reopening or resolve that we sent ended or began one resolution.
	resolutions := 0
	resolvedByUser := false
	for _, a := range p.queue {
		if a.Sent && changesResolution(a) {
			resolutions++
			resolvedByUser = a.Kind == model.Resolve && a.Status == ""
		}
	}
	if !resolvedByUser {
		p.add(model.Reopen, model.Proposed, "", resolutions)
	}
}

func (p *planner) resolved() bool { return p.finding.Thread != nil && p.finding.Thread.Resolved }

// userQueued reports whether the user has a resolve or reopen of their own waiting.
func (p *planner) userQueued() bool {
	return slices.ContainsFunc(p.queue, func(a model.Action) bool {
		byUser := a.Occasion == ""
		waiting := !a.Sent && a.Decision == model.Accepted
		return changesResolution(a) && byUser && waiting
	})
}

func changesResolution(a model.Action) bool { return a.Kind == model.Resolve || a.Kind == model.Reopen }
