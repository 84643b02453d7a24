package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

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
		return "", c.do(ctx, func(o option) (*sdk.Response, error) {
			return c.sdk.DraftNotes.PublishAllDraftNotes(id.project, id.iid, o)
		})
	case host.SetVerdict:
		return "", c.setVerdict(ctx, id, w.Commit, w.Event)
	case host.AddComment:
		return c.addNote(ctx, id, w.Body)
	case host.EditReview, host.EditReviewComment, host.EditComment:
		return "", c.editNote(ctx, id, w.Body)
	case host.DeleteReviewComment, host.DeleteComment:
		return "", c.deleteNote(ctx, id)
	case host.SetResolved:
		return "", c.setResolved(ctx, id, w.On)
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
	return c.addDraft(ctx, id, sdk.CreateDraftNoteOptions{Note: new(inert(t.Body)), Position: position(t, refs)})
}

// draftReply says how the thread stands, since a draft that does not resolve its
// thread reopens it. One who may not resolve it cannot help that.
func (c *client) draftReply(ctx context.Context, threadID, body string) (string, error) {
	id, err := parseID(threadID)
	if err != nil {
		return "", err
	}
	thread, err := get(ctx, c, func(o option) (*sdk.Discussion, *sdk.Response, error) {
		return c.sdk.Discussions.GetMergeRequestDiscussion(id.project, id.iid, id.key, o)
	})
	if err != nil {
		return "", err
	}
	draft := sdk.CreateDraftNoteOptions{Note: &body, InReplyToDiscussionID: &id.key, ResolveDiscussion: new(isResolved(thread.Notes))}
	made, err := c.addDraft(ctx, id, draft)
	if strings.Contains(rest.Message(err), "not allowed to resolve") {
		draft.ResolveDiscussion = new(false)
		return c.addDraft(ctx, id, draft)
	}
	return made, err
}

func (c *client) addDraft(ctx context.Context, id address, options sdk.CreateDraftNoteOptions) (string, error) {
	draft, err := write(ctx, c, func(o option) (*sdk.DraftNote, *sdk.Response, error) {
		return c.sdk.DraftNotes.CreateDraftNote(id.project, id.iid, &options, o)
	})
	return id.id(kindDraft, draft.ID), err
}

func (c *client) addNote(ctx context.Context, id address, body string) (string, error) {
	note, err := write(ctx, c, func(o option) (*sdk.Note, *sdk.Response, error) {
		return c.sdk.Notes.CreateMergeRequestNote(id.project, id.iid, &sdk.CreateMergeRequestNoteOptions{Body: &body}, o)
	})
	return id.id(kindNote, note.ID), err
}

// editNote takes no draft, which could lose its position. That is deleted and made anew.
func (c *client) editNote(ctx context.Context, id address, body string) error {
	if id.kind != kindNote {
		return host.ErrUnsupported
	}
	_, err := write(ctx, c, func(o option) (*sdk.Note, *sdk.Response, error) {
		return c.sdk.Notes.UpdateMergeRequestNote(id.project, id.iid, id.number(), &sdk.UpdateMergeRequestNoteOptions{Body: &body}, o)
	})
	return err
}

func (c *client) deleteNote(ctx context.Context, id address) error {
	return c.do(ctx, func(o option) (*sdk.Response, error) {
		if id.kind == kindDraft {
			return c.sdk.DraftNotes.DeleteDraftNote(id.project, id.iid, id.number(), o)
		}
		return c.sdk.Notes.DeleteMergeRequestNote(id.project, id.iid, id.number(), o)
	})
}

func (c *client) setResolved(ctx context.Context, id address, resolved bool) error {
	_, err := write(ctx, c, func(o option) (*sdk.Discussion, *sdk.Response, error) {
		return c.sdk.Discussions.ResolveMergeRequestDiscussion(id.project, id.iid, id.key, &sdk.ResolveMergeRequestDiscussionOptions{Resolved: &resolved}, o)
	})
	return err
}
