package submission

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// planActions turns the accepted thread actions into replies and updates.
func (b *builder) planActions() {
	queued := map[string][]model.Action{}
	for _, a := range b.Actions {
		switch {
		case a.Sent:
		case b.host.replies[a.UID]:
			b.done(a)
		case a.Decision == model.Accepted && b.selected(a.FindingID) && !slices.Contains(b.withdrawn, a.UID):
			queued[a.FindingID] = append(queued[a.FindingID], a)
		}
	}
	for _, f := range b.Findings {
		if actions := queued[f.ID]; len(actions) > 0 {
			b.planThread(f, actions)
		}
	}
}

func (b *builder) done(actions ...model.Action) {
	for _, a := range actions {
		b.plan.Done = append(b.plan.Done, a.UID)
	}
}

func (b *builder) drop(actions ...model.Action) {
	for _, a := range actions {
		b.plan.Dropped = append(b.plan.Dropped, a.UID)
	}
}

func (b *builder) planThread(f model.Finding, actions []model.Action) {
	thread, ok := b.host.threadOf(f)
	if !ok {
		b.withoutThread(f, actions)
		return
	}
	if unread := Answers(f, thread); len(unread) > 0 {
		b.plan.Unread = append(b.plan.Unread, unread...)
		b.hold(f, "its thread has an answer that you had not read")
		return
	}
	for _, a := range ofKind(actions, model.Reply) {
		text := b.writerFor(f).ReplyTo(a, b.linkForReply(f, thread))
		b.note(f, text.Notes...)
		b.update(&b.plan.Replies, f, a, thread.ID, text.Text)
	}
	b.planEdit(f, parseComment(thread.Comments[0]), ofKind(actions, model.Rewrite, model.Badge))
	b.planResolution(f, thread, ofKind(actions, model.Resolve, model.Reopen))
}

// linkForReply is the last comment's address, where a reply would not be shown with it.
func (b *builder) linkForReply(f model.Finding, thread model.Thread) string {
	if !b.host.Traits.NoReplies {
		return ""
	}
	b.note(f, b.host.name()+"'s API has no replies, so yours is a comment on the same line that links the one it answers")
	published := slices.DeleteFunc(slices.Clone(thread.Comments), func(c model.Comment) bool { return c.Pending })
	return published[len(published)-1].URL
}

// planResolution leaves a thread as the last resolve or reopen wants it.
func (b *builder) planResolution(f model.Finding, thread model.Thread, actions []model.Action) {
	if len(actions) == 0 {
		return
	}
	last := actions[len(actions)-1]
	wantResolved := last.Kind == model.Resolve
	if thread.Resolved == wantResolved {
		b.done(actions...)
		return
	}
	if b.host.Traits.NoResolving {
		b.note(f, fmt.Sprintf("%s the thread in the browser, since %s's API cannot: %s", last.Kind, b.host.name(), thread.URL))
		b.drop(actions...)
		return
	}
	b.update(&b.plan.Updates, f, last, thread.ID, "")
}

// Answers lists what the user has not read in a finding's thread. The comment
// that opens a thread is the finding itself, and no answer.
func Answers(f model.Finding, thread model.Thread) []Answer {
	var answers []Answer
	for _, c := range thread.Unread() {
		if c.ID != thread.Comments[0].ID {
			answers = append(answers, Answer{f.ID, f.Anchor.Where(), c.Author, post.Visible(c.Body), c.ID})
		}
	}
	return answers
}

func ofKind(actions []model.Action, kinds ...model.ActionKind) []model.Action {
	return slices.DeleteFunc(slices.Clone(actions), func(a model.Action) bool { return !slices.Contains(kinds, a.Kind) })
}

// withoutThread keeps what the user typed, and drops what has lost its purpose.
func (b *builder) withoutThread(f model.Finding, actions []model.Action) {
	if review, ok := b.host.reviewHolding(f); ok {
		// One body can hold many findings, so each edit builds on the one before.
		for _, earlier := range b.plan.Updates {
			if earlier.target == review.ID {
				review.Body = earlier.Body
			}
		}
		b.planEdit(f, review.markedComment, ofKind(actions, model.Rewrite, model.Badge))
		actions = ofKind(actions, model.Reply, model.Resolve, model.Reopen)
	}
	for _, a := range actions {
		switch {
		case a.Kind == model.Reply && a.Occasion == "":
			b.hold(f, "reply: its thread is no longer on "+b.host.name())
		case a.Kind == model.Rewrite && f.Posting != nil && f.Posting.InSummary:
			b.done(a) // the summary is written from the current wording
		case a.Kind == model.Rewrite:
			b.note(f, "your edit stays local, since it has no thread on "+b.host.name())
			b.drop(a)
		default:
			b.drop(a)
		}
	}
}

// planEdit folds a new wording and a new badge into one write.
func (b *builder) planEdit(f model.Finding, posted markedComment, edits []model.Action) {
	if b.isPlain(f) {
		b.drop(ofKind(edits, model.Badge)...)
		edits = ofKind(edits, model.Rewrite)
	}
	if len(edits) == 0 {
		return
	}
	body, ok := b.edited(f, posted, edits)
	switch {
	case len(body) > post.MaxBody && posted.Marked:
		b.note(f, "the review's body that holds it is full, so it is left as it is")
		b.drop(edits...)
	case !ok:
		b.note(f, "its comment was edited on "+b.host.name()+", so it is left as it is")
		b.drop(edits...)
	case body == posted.Body:
		b.done(edits...)
	default:
		b.update(&b.plan.Updates, f, edits[len(edits)-1], posted.ID, body)
	}
}

// edited returns the posted body itself when the edits change nothing, and false
// when it holds words that would be lost.
func (b *builder) edited(f model.Finding, posted markedComment, edits []model.Action) (string, bool) {
	if !posted.Mine || posted.Edited {
		return "", false
	}
	body := posted.Body
	reworded := len(ofKind(edits, model.Rewrite)) > 0
	if !posted.Marked { // written in the browser, where it may since have changed
		if !reworded {
			return body, true
		}
		text := b.writer.Plain(f.Body)
		known := slices.ContainsFunc(f.Versions, func(v model.Version) bool { return b.writer.Plain(v.Body).Text == b.writer.Plain(body).Text })
		return text.Text, known || text.Text == body
	}
	change := func(body string) string {
		if reworded {
			text := b.writer.Reword(body, f)
			body = text.Text
			b.note(f, text.Notes...)
		}
		for _, a := range ofKind(edits, model.Badge) {
			body = post.Rebadge(body, a.Status, a.Round)
		}
		return body
	}
	if posted.Submission != "" {
		body = post.Amend(body, f.UID, change)
	} else {
		body = change(body)
	}
	if post.Same(body, posted.Body) {
		return posted.Body, true
	}
	return body, true
}

// update adds a write to a list, unless the host has already refused it.
func (b *builder) update(list *[]Update, f model.Finding, a model.Action, target, body string) {
	refusal := b.refused.byKey[a.UID]
	switch {
	case refusal == "":
		thread, threaded := b.host.threadOf(f)
		*list = append(*list, Update{
			FindingID: f.ID, Kind: a.Kind, Where: f.Anchor.Where(), ThreadURL: cmp.Or(thread.URL, f.URL()), Body: body,
			uid: a.UID, target: target, inBody: !threaded, status: f.Status,
			place: forge.NewThread{Path: thread.Path, Side: thread.Side, Line: thread.OriginalLine},
		})
	case a.Occasion != "" && a.Kind != model.Reply:
		// Resolving takes a wider permission than reviewing, and is optional.
		b.note(f, string(a.Kind)+" was left for later: "+refusal)
	default:
		b.hold(f, string(a.Kind)+": "+refusal)
	}
}
