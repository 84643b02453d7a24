package submission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// Build plans what must still be written for a queue to be on the pull request.
func Build(q Queue, pr model.PullRequest) Plan { return build(q, indexHost(pr), refusals{}) }

type builder struct {
	Queue
	host    *hostIndex
	refused refusals
	writer  post.Writer
	files   map[string]model.File
	plan    Plan
	// visible holds the findings that readers will see, by the end of the submit.
	visible []model.Finding
	// round is the current round as it will end.
	round model.Round
	// arrivedSince says that a finding has reached the host since the queue was read.
	arrivedSince bool
}

func build(q Queue, host *hostIndex, refused refusals) Plan {
	q.Event = cmp.Or(q.Event, model.EventComment)
	b := builder{Queue: q, host: host, refused: refused, files: map[string]model.File{}, round: q.Rounds[len(q.Rounds)-1]}
	b.round.Head = q.Change.Head
	b.writer = post.Writer{
		Round: b.round.Number, Head: q.Change.Head, Permalink: q.Permalink, Traits: host.Traits,
		SecretFound: slices.ContainsFunc(q.Findings, func(f model.Finding) bool { return f.Sensitive }),
	}
	for _, f := range q.Change.Files {
		b.files[f.Path] = f
	}
	b.plan = Plan{
		PullRequest: host.Ref.String(), Head: q.Change.Head, Round: b.round.Number, Event: q.Event,
		InBody: []string{}, Comments: []Comment{}, Replies: []Update{}, Included: []string{},
		Updates: []Update{}, Messages: []Message{}, ReviewRequests: []ReviewRequest{},
		Deletions: []Deletion{}, Notes: []Note{}, Held: []Note{}, Unread: []Answer{}, Closable: []Note{},
		oneReview: host.strategy.oneReview,
	}

	fresh := b.selectFindings()
	b.plan.Plain = b.goesPlain(fresh)
	b.writer.OwnWords = b.plan.Plain
	b.planActions()
	b.findClosable()
	switch {
	case post.Piecemeal(host.Traits):
		b.planPieces(fresh)
	case host.hasReview(q.ID):
		b.holdLeftovers(fresh)
	default:
		b.planReview(fresh)
	}
	b.score(nil)
	b.plan.Score = b.round.Score
	b.plan.Verdict = b.round.Verdict
	b.planSummary()
	b.planMessages()
	b.planRequests()
	b.noteProposedAnswers()
	b.deleteSpareCopies()
	draftObstacle := b.planDraft()
	b.plan.Obstacle = cmp.Or(b.obstacle(), draftObstacle)
	return b.plan
}

func noteOn(f model.Finding, text string) Note { return Note{f.ID, f.Anchor.Where(), text} }

func (b *builder) note(f model.Finding, texts ...string) {
	for _, text := range texts {
		b.plan.Notes = append(b.plan.Notes, noteOn(f, text))
	}
}

func (b *builder) hold(f model.Finding, why string) {
	b.plan.Held = append(b.plan.Held, noteOn(f, why))
}

// selectFindings puts the posted findings in b.visible and returns those to post.
func (b *builder) selectFindings() (fresh []model.Finding) {
	b.Findings = slices.Clone(b.Findings)
	for i, f := range b.Findings {
		if posting, ok := b.host.postings[f.UID]; ok {
			b.arrivedSince = b.arrivedSince || !f.Posted()
			f.Posting = &posting
			b.Findings[i] = f
		}
		publishable := f.Decision == model.Accepted && !f.Private && f.Source != model.FromThread
		switch {
		case !publishable:
		case f.Posted():
			b.visible = append(b.visible, f)
		case !b.selected(f.ID):
		case slices.Contains(b.withdrawn, f.UID):
			b.note(f, "not posted, since it was taken out of the pending review meanwhile")
		case !f.Open() && !f.Pending():
			if f.ClosedRound == b.round.Number || len(b.Only) > 0 { // later rounds need not hear it again
				b.note(f, fmt.Sprintf("not posted, since it is already %s (`gh grippy mark %s new` puts it back)", f.Status, f.ID))
			}
		case b.repeatsThread(f) && len(b.Only) == 0:
			b.note(f, "not posted, since a thread already says this (--only "+f.ID+" posts it anyway)")
		default:
			fresh = append(fresh, f)
		}
	}
	slices.SortStableFunc(fresh, func(x, y model.Finding) int {
		return cmp.Or(cmp.Compare(x.Anchor.Path, y.Anchor.Path), cmp.Compare(x.Anchor.Line, y.Anchor.Line))
	})
	return fresh
}

func (b *builder) repeatsThread(f model.Finding) bool {
	return f.Repeats != "" || b.host.contents[contentKeyOf(f, b.Change.Head)]
}

func (b *builder) planReview(fresh []model.Finding) {
	if b.refused.reviews != "" {
		b.withoutReview(fresh)
		return
	}
	b.score(fresh)
	body := b.writer.Review(b.ID, b.remarks(), b.round)
	b.plan.Body = body.Text
	for _, f := range fresh {
		b.place(f)
	}
	// The marker must not count what found no place.
	b.score(nil)
	b.plan.Body = b.writer.Review(b.ID, b.remarks(), b.round).Text + strings.TrimPrefix(b.plan.Body, body.Text)

	hasComments := len(b.plan.Comments)+len(b.plan.Replies)+len(b.plan.InBody) > 0
	hasParts := hasComments || b.including() || b.owesBody()
	b.plan.Review = hasParts || b.saysSomethingNew(post.Parse(body.Text).Remarks)
	if !b.plan.Review {
		b.plan.Body = ""
		b.plan.BodyPosted = true
		return
	}
	for _, text := range body.Notes {
		b.plan.Notes = append(b.plan.Notes, Note{Text: "the review's body: " + text})
	}
}

func (b *builder) including() bool { return b.Draft == IncludeDraft && b.host.draft != nil }

// remarks is the user's part of the review's body, wherever they typed it.
func (b *builder) remarks() string {
	if !b.including() || b.host.draft.bodyIntact() {
		return b.Body
	}
	theirs := b.host.draft.Text
	if b.host.draft.Marked {
		theirs = b.host.draft.Remarks
	}
	if strings.Contains(theirs, b.Body) {
		return theirs
	}
	return theirs + "\n\n" + b.Body
}

// saysSomethingNew reports whether a review with no comments is worth making.
// The same command typed again, as after a crash, must not make a second.
func (b *builder) saysSomethingNew(remarks string) bool {
	hasRemarks := remarks != ""
	hasVerdict := b.Event != model.EventComment
	if len(b.host.reviews) == 0 {
		return hasRemarks || hasVerdict
	}
	last := b.host.reviews[len(b.host.reviews)-1]
	lastAtHead := len(last.Rounds) == 1 && last.Rounds[0].Head == b.Change.Head
	if !lastAtHead && !b.Resumed {
		return hasRemarks || hasVerdict
	}
	newRemarks := hasRemarks && remarks != last.Remarks
	newVerdict := hasVerdict && b.Event != last.event()
	return newRemarks || newVerdict
}

// withoutReview is the plan for a token that may comment but not review.
func (b *builder) withoutReview(fresh []model.Finding) {
	why := "this token cannot review (" + b.refused.reviews + ")"
	for _, f := range fresh {
		f.Posting = &model.Posting{Round: b.round.Number, InSummary: true}
		b.visible = append(b.visible, f)
	}
	if len(fresh) > 0 {
		b.plan.Notes = append(b.plan.Notes, Note{Text: why + ", so the findings go in the summary comment"})
	}
	b.holdReplies(why)
	if b.Body != "" || b.Event != model.EventComment {
		b.plan.Held = append(b.plan.Held, Note{Text: "the review's body and verdict: " + why})
	}
}

// holdLeftovers keeps for the next submit what this one's review went without.
func (b *builder) holdLeftovers(fresh []model.Finding) {
	const why = "the review went without it"
	for _, f := range fresh {
		b.hold(f, cmp.Or(b.refused.byKey[threadKey(f.UID, 0)], why))
	}
	b.holdReplies(why)
}

func (b *builder) holdReplies(why string) {
	for _, reply := range b.plan.Replies {
		b.plan.Held = append(b.plan.Held, Note{reply.FindingID, reply.Where, "reply: " + why})
	}
	b.plan.Replies = []Update{}
}
