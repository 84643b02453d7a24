package standing

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

var introducedDocument = store.Document[bool]{Scope: store.PerView, Name: "introduced"}

// Unintroduced is a session's pull request until Introduced has been called for it,
// and then has no ID. It needs no network.
func Unintroduced(ctx context.Context, s *app.Session) (model.PullRequest, error) {
	if introduced, err := record.Get(ctx, s.Record, introducedDocument.Get); err != nil || introduced {
		return model.PullRequest{}, err
	}
	return s.PullRequest(ctx)
}

// Introduced records that the user has been shown what a pull request is about.
func Introduced(ctx context.Context, s *app.Session) error {
	return s.Record.Update(ctx, func(tx *store.Tx) error { return introducedDocument.Put(tx, true) })
}
