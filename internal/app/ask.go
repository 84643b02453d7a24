package app

import (
	"context"
	"errors"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/review"
)

type (
	// A Question is about some lines of the change, or about a finding on them.
	Question = review.Question
	// An Answer is what the model said, and what it read to say it.
	Answer = review.Answer
	// An Overview is the model's draft of a review's body.
	Overview = review.Overview
)

// Ask puts the user's question to the model. Nothing is stored.
func (s *Session) Ask(ctx context.Context, q Question) (Answer, error) {
	if strings.TrimSpace(q.Text) == "" {
		return Answer{}, errors.New("the question is empty")
	}
	engine, err := s.engine(ctx)
	if err != nil {
		return Answer{}, err
	}
	return engine.Ask(ctx, q)
}

// Overview has the model sum up and rate the change, given its open findings.
func (s *Session) Overview(ctx context.Context) (Overview, error) {
	engine, err := s.engine(ctx)
	if err != nil {
		return Overview{}, err
	}
	state, err := s.State(ctx)
	if err != nil {
		return Overview{}, err
	}
	return engine.Overview(ctx, state.Findings)
}
