package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
)

// Find looks up a name on one side, from a place as it was typed.
func (s *Session) Find(ctx context.Context, query codenav.Query, side model.Side) (codenav.Result, error) {
	name, err := codenav.ParseName(query.Name)
	if err != nil {
		return codenav.Result{}, err
	}
	query.Name = name
	if query.From.Path == "" && query.From.Line != 0 {
		return codenav.Result{}, errors.New("a line needs its file: add --path")
	}
	head, err := s.OpenCodebase()
	if err != nil {
		return codenav.Result{}, err
	}
	code := head.On(side)
	if query.From.Path != "" {
		query.From, err = s.placeIn(ctx, code, query.From, side)
		if err != nil {
			return codenav.Result{}, err
		}
	}
	return code.Lookup(ctx, query, nil)
}

// placeIn reads a path from the repository's root or else the working directory,
// and refuses a place that is known not to exist.
func (s *Session) placeIn(ctx context.Context, code *codenav.Codebase, typed codenav.Place, side model.Side) (codenav.Place, error) {
	readings := s.App.readingsOf(typed.Path)
	for _, name := range readings {
		place := codenav.Place{Path: name, Line: typed.Line}
		file := code.Open(ctx, name)
		if file != nil && place.Line > len(file.Lines) {
			return place, fmt.Errorf("%s has %d lines on the %s side, so no line %d", name, len(file.Lines), side, place.Line)
		}
		if changed, ok := code.Changed(name); file != nil || (ok && changed.Exists(side)) {
			return place, nil
		}
	}
	if paths, partial := code.Paths(ctx); partial || slices.Contains(paths, readings[0]) {
		return codenav.Place{Path: readings[0], Line: typed.Line}, nil
	}
	return typed, fmt.Errorf("%s has no file %s on its %s side; check --path and --side", s.target.Label, typed.Path, side)
}
