package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// matcher compares new findings with the stored ones.
func (s *Session) matcher(context.Context, []model.Finding) lifecycle.Matcher {
	return lifecycle.Matcher{}
}
