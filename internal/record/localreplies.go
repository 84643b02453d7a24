package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// RepliesLocally reports whether a Reply on a finding stays on this machine.
func (r *Record) RepliesLocally(f model.Finding) bool { return r.actor.IsAgent() || f.Thread == nil }

// ReplyLocally says something on a finding that no host gets, and the next brief does.
func (r *Record) ReplyLocally(ctx context.Context, id, body string) (Undo, error) {
	if strings.TrimSpace(body) == "" {
		return nil, errors.New("a reply needs some text; give it with --body")
	}
	reply := r.newLocalReply(body)
	return func(ctx context.Context) error {
		return r.changeFindings(ctx, []string{id}, func(_ *store.Tx, f *model.Finding) error {
			f.LocalReplies = slices.DeleteFunc(f.LocalReplies, func(other model.LocalReply) bool {
				return other.CreatedAt.Equal(reply.CreatedAt) && other.Agent == reply.Agent
			})
			return nil
		})
	}, r.addLocalReply(ctx, id, reply)
}

// MarkOrClaim is Mark for the user. An agent's "fixed" is a claim, which leaves
// the finding unverified. Any words join the finding's local replies.
func (r *Record) MarkOrClaim(ctx context.Context, id string, status model.Status, words string) error {
	reply := r.newLocalReply(words)
	if r.actor.IsAgent() {
		if !status.Closed() {
			return fmt.Errorf("an agent cannot mark a finding as %s: %w; say so with `gh grippy reply %s --body T`", status, ErrUserOnly, id)
		}
		reply.Claim = true
		return r.addLocalReply(ctx, id, reply)
	}
	if strings.TrimSpace(words) != "" {
		if err := r.addLocalReply(ctx, id, reply); err != nil {
			return err
		}
	}
	_, err := r.Mark(ctx, status, id)
	return err
}

func (r *Record) newLocalReply(body string) model.LocalReply {
	return model.LocalReply{Agent: string(r.actor), Body: body, CreatedAt: time.Now().UTC()}
}

func (r *Record) addLocalReply(ctx context.Context, id string, reply model.LocalReply) error {
	if len(reply.Body) > maxTextBytes {
		return fmt.Errorf("the reply has %d bytes, and the limit is %d; shorten it", len(reply.Body), maxTextBytes)
	}
	_, err := r.withLedgerAsAnyone(ctx, (*store.Tx).Findings, func(l *ledger) error {
		f, ok := l.find(id)
		if !ok {
			return r.NoSuchFinding(id)
		}
		if !isRetry(*f, reply) {
			f.LocalReplies = append(slices.Clip(f.LocalReplies), reply)
		}
		return nil
	})
	return err
}

// isRetry reports whether a reply is the last one again. A claim that has been
// overruled is not: it may be true this time.
func isRetry(f model.Finding, reply model.LocalReply) bool {
	if len(f.LocalReplies) == 0 {
		return false
	}
	last := f.LocalReplies[len(f.LocalReplies)-1]
	last.CreatedAt = reply.CreatedAt
	_, stands := lifecycle.Claim(f)
	return last == reply && (stands || !reply.Claim)
}
