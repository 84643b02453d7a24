package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
)

func (c *client) Send(ctx context.Context, writes []host.Write) []host.Outcome {
	return host.SendEach(ctx, writes, c.send)
}

func (c *client) send(ctx context.Context, w host.Write) (made string, err error) {
	id, err := parseID(w.Target)
	if err := cmp.Or(err, c.refuseJob()); err != nil {
		return "", err
	}
	w.Body = inert(w.Body)
	switch w.Op {
	case host.AddThread:
		return c.draftThread(ctx, id, w.Threads[0])
	case host.AddReply:
		return c.draftReply(ctx, w.Thread, w.Body)
	case host.SubmitReview:
		return "", c.api.Send(ctx, http.MethodPost, id.route("draft_notes", "bulk_publish"), nil, nil)
	case host.SetVerdict:
		return "", c.setVerdict(ctx, id, w.Commit, w.Event)
	case host.AddComment:
		return c.create(ctx, id, kindNote, object{"body": w.Body})
	case host.EditReview, host.EditReviewComment, host.EditComment:
		if id.kind == kindNote { // a draft could lose its position, so it is deleted and made anew
			return "", c.api.Send(ctx, http.MethodPut, id.ownRoute(), object{"body": w.Body}, nil)
		}
	case host.DeleteReviewComment, host.DeleteComment:
		if id.kind == kindNote || id.kind == kindDraft {
			return "", c.api.Send(ctx, http.MethodDelete, id.ownRoute(), nil, nil)
		}
	case host.SetResolved:
		if id.kind == kindThread {
			return "", c.api.Send(ctx, http.MethodPut, id.ownRoute(), object{"resolved": w.On}, nil)
		}
	case host.SetReaction:
		if id.kind == kindNote {
			return "", c.setReaction(ctx, id, w.Reaction, w.On)
		}
	case host.RequestReview:
		return "", c.requestReview(ctx, id, w.Reviewer)
	}
	return "", host.ErrUnsupported
}

func (c *client) refuseJob() error {
	if c.asJob {
		return fmt.Errorf("%w: CI_JOB_TOKEN can only read; %s", host.ErrForbidden, jobTokenAdvice)
	}
	return nil
}

// inert keeps any line from running as a quick action. A submit's plan has seen to
// that already; this holds for every other caller. GitLab drops each \r first.
func inert(body string) string {
	return strings.ReplaceAll("\n"+strings.ReplaceAll(body, "\r", ""), "\n/", "\n /")[1:]
}

func (c *client) draftThread(ctx context.Context, id address, t host.NewThread) (string, error) {
	refs, err := c.version(ctx, id, t.Commit)
	if err != nil {
		return "", err
	}
	return c.create(ctx, id, kindDraft, object{"note": inert(t.Body), "position": positionOf(t, refs)})
}

// draftReply says how the thread stands, since a draft that does not resolve its
// thread reopens it. One who may not resolve it cannot help that.
func (c *client) draftReply(ctx context.Context, threadID, body string) (string, error) {
	id, err := parseID(threadID)
	if err != nil {
		return "", err
	}
	thread, err := get[discussion](ctx, c, id.ownRoute())
	if err != nil {
		return "", err
	}
	draft := object{"note": body, "in_reply_to_discussion_id": id.key, "resolve_discussion": isResolved(thread.Notes)}
	made, err := c.create(ctx, id, kindDraft, draft)
	if strings.Contains(rest.Message(err), "not allowed to resolve") {
		draft["resolve_discussion"] = false
		return c.create(ctx, id, kindDraft, draft)
	}
	return made, err
}

// create makes a note or a draft, and returns its id.
func (c *client) create(ctx context.Context, on address, kind string, fields object) (string, error) {
	var made struct{ ID int64 }
	err := c.api.Send(ctx, http.MethodPost, on.route(folderOf(kind)), fields, &made)
	return on.id(kind, made.ID), err
}
