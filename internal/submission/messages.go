package submission

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Message is a general comment, or a reaction to a comment.
type Message struct {
	ID       string             `json:"id"`
	Where    string             `json:"where"`
	Body     string             `json:"body,omitempty"`
	Reaction model.ReactionKind `json:"reaction,omitempty"`

	uid    string
	target string // the host's id of the comment to react to
}

// addGeneralComment knows a comment by its marker, as a reply is known.
func (h *hostIndex) addGeneralComment(c markedComment) {
	if h.replies[c.uid()] {
		h.spareGeneral = append(h.spareGeneral, c)
	}
	h.replies[c.uid()] = true
}

func (h *hostIndex) shows(m record.Message) bool {
	return h.replies[m.UID] || slices.Contains(h.Reactions[m.CommentID], model.Reaction{Kind: m.Reaction, Mine: true})
}

func (b *builder) planMessages() {
	for _, m := range b.Messages {
		where := "on the pull request"
		if m.Reaction != "" {
			where = m.Text()
		}
		note := func(text string) Note { return Note{m.ID(), where, text} }
		switch refusal := b.refused.byKey[m.UID]; {
		case b.host.shows(m), slices.Contains(b.delivered, m.UID):
			b.plan.Done = append(b.plan.Done, m.UID)
		case !b.selected(m.ID()), slices.Contains(b.withdrawn, m.UID):
		case m.Reaction != "" && !b.host.ids[m.CommentID]:
			b.plan.Notes = append(b.plan.Notes, note("not sent, since that comment is gone"))
			b.plan.Dropped = append(b.plan.Dropped, m.UID)
		case m.Reaction != "" && b.host.Traits.NoReactions:
			b.plan.Notes = append(b.plan.Notes, note("not sent, since "+b.host.name()+" has no such reaction"))
			b.plan.Dropped = append(b.plan.Dropped, m.UID)
		case refusal != "":
			b.plan.Held = append(b.plan.Held, note(refusal))
		case m.Reaction != "":
			b.plan.Messages = append(b.plan.Messages, Message{ID: m.ID(), Where: where, Reaction: m.Reaction, uid: m.UID, target: m.CommentID})
		default:
			text := b.writer.Reply(model.Action{UID: m.UID, Body: m.Body})
			for _, difference := range text.Notes {
				b.plan.Notes = append(b.plan.Notes, note(difference))
			}
			b.plan.Messages = append(b.plan.Messages, Message{ID: m.ID(), Where: where, Body: text.Text, uid: m.UID})
		}
	}
}

func (m Message) step(pullRequestID string) step {
	if m.Reaction != "" {
		return step{forge.SetReaction(m.target, m.Reaction, true), m.uid}
	}
	return step{forge.AddComment(pullRequestID, m.Body), m.uid}
}

// sendMessages sends each alone, so that one that is refused stops no other.
func (r *run) sendMessages(ctx context.Context, messages []Message) error {
	for _, m := range messages {
		r.report("sending comments and reactions")
		batch := []step{m.step(r.host.ID)}
		outcomes := r.send(ctx, batch...)
		if err := r.recordOutcomes(stage{optional: true}, batch, outcomes); err != nil {
			return err
		}
		if outcomes[0].Err == nil {
			r.queue.delivered = append(r.queue.delivered, m.uid)
		}
	}
	return nil
}

// noteDelivered remembers what a reading shows, since the next may be an older one.
func (r *run) noteDelivered() {
	for _, m := range r.queue.Messages {
		if r.host.shows(m) && !slices.Contains(r.queue.delivered, m.UID) {
			r.queue.delivered = append(r.queue.delivered, m.UID)
		}
	}
}

func (r *run) countMessages() {
	for _, m := range r.queue.Messages {
		switch {
		case !slices.Contains(r.result.Final.Done, m.UID):
		case m.Reaction == "":
			r.result.GeneralComments++
		default:
			r.result.Reactions++
		}
	}
}

func settleMessages(tx *store.Tx, final Plan) error {
	return record.RemoveMessages(tx, func(m record.Message) bool {
		return slices.Contains(final.Done, m.UID) || slices.Contains(final.Dropped, m.UID)
	})
}
