package analysis

import (
	"context"
	"errors"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/llm"
)

type (
	// A Question is about some lines of the change, or about a finding on them.
	Question = review.Question
	// An Answer is what the model said, and what it read to say it.
	Answer = review.Answer
	// An Overview is the model's draft of a review's body.
	Overview = review.Overview
)

// Ask puts the user's question to the model, and tells asking where it goes before
// it does. Nothing is stored.
func Ask(ctx context.Context, s *app.Session, q Question, asking func(llm.Info)) (Answer, error) {
	if strings.TrimSpace(q.Text) == "" {
		return Answer{}, errors.New("the question is empty")
	}
	engine, err := openEngine(ctx, s, asking)
	if err != nil {
		return Answer{}, err
	}
	if q.Anchor.Line > 0 && q.Anchor.Text == nil {
		q.Anchor, _, err = s.Record.Anchor(ctx, record.PlaceOf(q.Anchor))
		if err != nil {
			return Answer{}, err
		}
	}
	return engine.Ask(ctx, q)
}

// Summarise has the model sum up and rate the change, given its open findings.
func Summarise(ctx context.Context, s *app.Session, asking func(llm.Info)) (Overview, error) {
	engine, err := openEngine(ctx, s, asking)
	if err != nil {
		return Overview{}, err
	}
	state, err := s.Record.State(ctx)
	if err != nil {
		return Overview{}, err
	}
	return engine.Overview(ctx, state.Findings)
}
