package agent

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
)

// checkBranch warns when the agent's worktree is on another branch than the
// work. A command goes to the worktree that has that branch, if one does.
func (d *Dispatch) checkBranch(ctx context.Context, s *app.Session) {
	repo, err := s.App.Repo()
	if err != nil {
		return
	}
	if d.pane.ID != "" {
		d.dir = d.pane.Dir(ctx)
	}
	b := d.Brief
	trees, _ := repo.WorkingTrees(ctx) // with none there is nothing to compare
	here, known := treeHolding(trees, d.dir)
	if !known || b.Branch == "" || d.waiting {
		return
	}
	hasWork := func(c git.WorkingTree) bool {
		if c.Branch == "" {
			return false
		}
		// A pull request can be checked out under another name.
		heads, _ := s.App.Hosts.Heads(ctx, c.Branch)
		tracksIt := slices.ContainsFunc(heads, func(h hosts.Head) bool {
			return h.Branch == b.Branch || (h.Number > 0 && h.Number == s.Target().Ref.Number)
		})
		return tracksIt || c.Branch == b.Branch || c.Branch == b.Groups[0].Branch
	}
	if hasWork(here) {
		return
	}
	d.Warning = fmt.Sprintf("The agent's worktree is on %s, and the work is on %s.", cmp.Or(here.Branch, "no branch"), b.Branch)
	i := slices.IndexFunc(trees, func(c git.WorkingTree) bool {
		// A fork's branch may have the name of one of ours.
		hasHead, _ := repo.IsAncestor(ctx, b.Head, c.Head)
		return hasHead && hasWork(c)
	})
	switch {
	case i >= 0 && d.RunsCommand():
		d.dir = trees[i].Dir
		d.Warning += fmt.Sprintf(" It will run in %s, which has that branch.", d.dir)
	case i >= 0:
		d.Warning += fmt.Sprintf(" Start it in %s, which has that branch.", trees[i].Dir)
	case b.PullRequest != "":
		d.Warning += fmt.Sprintf(" First run `%s`.", b.Checkout)
	default:
		d.Warning += " Switch to that branch first."
	}
}

// treeHolding finds the innermost working tree that holds a folder.
func treeHolding(trees []git.WorkingTree, dir string) (found git.WorkingTree, ok bool) {
	for _, c := range trees {
		inside, err := filepath.Rel(c.Dir, dir)
		if err == nil && filepath.IsLocal(inside) && len(c.Dir) > len(found.Dir) {
			found = c
		}
	}
	return found, found.Dir != ""
}
