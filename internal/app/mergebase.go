package app

import (
	"context"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// connect gives the host to submit to. Its readings say where the change begins
// now, since a new base can bring in code while the head stays where it is.
func (s *Session) connect() (submission.Host, error) {
	host, err := s.App.hostOf(s.target)
	if err != nil {
		return nil, err
	}
	return mergeBaseHost{host, s}, nil
}

type mergeBaseHost struct {
	submission.Host
	session *Session
}

func (h mergeBaseHost) PullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	pr, err := h.Host.PullRequest(ctx, ref)
	if err != nil || !pr.Open() || pr.Head != h.session.Source.Change().Head {
		return pr, err
	}
	pr.MergeBase, err = h.session.mergeBase(ctx, pr)
	return pr, err
}

// mergeBase is for a reading at the session's head. It asks only if the base
// is not the one that the session's change was made from.
func (s *Session) mergeBase(ctx context.Context, pr model.PullRequest) (string, error) {
	if known, ok := s.mergeBases.Load(pr.Base); ok {
		return fmt.Sprint(known), nil
	}
	if same, err := s.madeFrom(ctx, pr); err != nil || same {
		return s.Source.Change().Base, err
	}
	client, err := s.App.Hosts.Client(pr.Ref.Repository.Host)
	if err != nil {
		return "", err
	}
	now, err := s.App.Hosts.PullRequestSource(ctx, client, pr)
	if err != nil {
		return "", fmt.Errorf("compare with the new base: %w", err)
	}
	defer now.Close()
	base := now.Change().Base
	s.mergeBases.Store(pr.Base, base)
	return base, nil
}

func (s *Session) madeFrom(ctx context.Context, pr model.PullRequest) (bool, error) {
	if s.Fresh() {
		return s.host.reading.Base == pr.Base, nil
	}
	key, err := s.Source.Key(ctx)
	if err != nil {
		return false, err
	}
	kept, err := record.Get(ctx, s.Record, baseDocument.Get)
	return kept.Snapshot == key && kept.Base == pr.Base, err
}
