package source

import (
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/model"
)

// Git reads a change from the clone.
func Git(comparison *git.Comparison) Source { return gitSource{comparison} }

type gitSource struct{ *git.Comparison }

func (g gitSource) Origin() Origin {
	return Origin{Kind: FromGit, LastCommit: g.IsLastCommit(), Note: g.Note()}
}

func (g gitSource) Tree(side model.Side) Tree { return g.Comparison.Tree(side) }
