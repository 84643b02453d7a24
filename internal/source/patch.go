package source

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/model"
)

// Patch is a change of which only the hunks are known.
func Patch(change model.Change) Source { return &patchSource{change} }

type patchSource struct{ change model.Change }

func (*patchSource) Origin() Origin { return Origin{Kind: FromPatch} }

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

func (*patchSource) Tree(model.Side) Tree { return nil }
func (*patchSource) Close()               {}
