package app

import (
	"context"
)

// SinceReview is what the author changed since the user's last review.
func (s *Session) SinceReview(ctx context.Context) (Excerpt, error) {
	err := s.Load(ctx, nil)
	return Excerpt{s.Change(), s.source.Content}, err
}
