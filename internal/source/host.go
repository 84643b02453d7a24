package source

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

// Host reads a change through the host's API.
func Host(comparison *forge.Comparison) Source { return hostSource{comparison} }

type hostSource struct{ *forge.Comparison }

func (hostSource) Origin() Origin { return Origin{Kind: FromHost} }

func (h hostSource) Tree(side model.Side) Tree { return HostTree(h.Comparison.Tree(side)) }

// HostTree reads a commit's files through the host's API, which cannot search them.
func HostTree(tree *forge.Tree) Tree { return hostTree{tree} }

type hostTree struct{ *forge.Tree }

func (hostTree) Search(context.Context, Pattern, func(string) error) error {
	return fmt.Errorf("searching needs a clone: %w", errors.ErrUnsupported)
}
