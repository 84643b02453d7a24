package app

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/internal/diff/patch"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/model"
)

// A patchSource is a change of which only the hunks are known.
type patchSource struct{ change model.Change }

func (a *App) readPatch(name string) (*patchSource, error) {
	input, label, err := OpenInput(a.stdin, name)
	if err != nil {
		return nil, fmt.Errorf("read the patch: %w", err)
	}
	defer input.Close()
	files, err := patch.Parse(input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return &patchSource{model.Change{Files: files}}, nil
}

func (p *patchSource) Change() model.Change { return p.change }

func (p *patchSource) Stream(_ context.Context, each func(model.File) error) error {
	for _, file := range p.change.Files {
		if err := each(file); err != nil {
			return err
		}
	}
	return nil
}

func (*patchSource) Content(context.Context, model.File, model.Side) ([]byte, error) {
	return nil, fmt.Errorf("a patch holds only the changed lines: %w", fs.ErrNotExist)
}

func (*patchSource) Tree(model.Side) review.Tree { return nil }
func (*patchSource) Close()                      {}
