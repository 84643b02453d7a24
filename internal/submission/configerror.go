package submission

import (
	"context"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// ReportConfigError makes body the user's one CONFIG ERROR comment, unless
// someone has edited that. It writes once at most: the next run reads back.
func (s Sender) ReportConfigError(ctx context.Context, ref model.PullRequestRef, body string) error {
	pr, err := s.Host.PullRequest(ctx, ref)
	if err != nil {
		return err
	}
	write := forge.AddComment(pr.ID, body)
	if earlier := indexHost(pr).configErrors; len(earlier) > 0 {
		if earlier[0].Edited || post.Same(earlier[0].Body, body) {
			return nil
		}
		write = forge.EditComment(earlier[0].ID, body)
	}
	return s.Host.Send(ctx, write)[0].Err
}
