package impact

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// movedTo reports whether a definition at the head is where a removed one went:
// the change wrote it, for the same owner or for a class that the owner inherits it from.
func movedTo(ctx context.Context, code *codenav.Codebase, removed codenav.ChangedSymbol, to codenav.Definition) bool {
	head := code.On(model.Right)
	alike := to.Name == removed.Name && to.Kind == removed.Kind && languageOf(to.Path) == languageOf(removed.Path)
	if !alike || !isAdded(head, to) {
		return false
	}
	if to.Owner == removed.Owner {
		return true
	}
	member, found := head.Member(ctx, removed.Path, removed.Owner, removed.Name)
	return found && member.Path == to.Path && member.Owner == to.Owner
}

func isAdded(head *codenav.Codebase, d codenav.Definition) bool {
	file, _ := head.Changed(d.Path)
	return slices.ContainsFunc(file.Hunks, func(h model.Hunk) bool {
		return slices.ContainsFunc(h.Lines, func(l model.Line) bool { return l.Added() && l.New == d.Line })
	})
}

// The edits of a definition that went to another place.
const (
	Moved           codenav.Edit = "moved"
	MovedAndChanged codenav.Edit = "moved, signature changed"
)

// JoinMoves lists a definition that moved once, at its new place.
func JoinMoves(ctx context.Context, code *codenav.Codebase, symbols []codenav.ChangedSymbol) []codenav.ChangedSymbol {
	symbols = slices.Clone(symbols)
	added := map[string][]int{}
	for i, s := range symbols {
		if s.Edit == codenav.Added {
			added[s.Name] = append(added[s.Name], i)
		}
	}
	gone := map[codenav.ChangedSymbol]bool{}
	for _, s := range symbols {
		for _, i := range added[s.Name] {
			to := &symbols[i]
			free := s.Edit == codenav.Removed && !gone[s] && to.Edit == codenav.Added
			if !free || !movedTo(ctx, code, s, codenav.Definition{Path: to.Path, Symbol: to.Symbol}) {
				continue
			}
			gone[s] = true
			to.Edit = Moved
			if s.Kind == outline.Function && !codenav.SameSignature(s.Symbol, to.Symbol) {
				to.Edit = MovedAndChanged
			}
		}
	}
	return slices.DeleteFunc(symbols, func(s codenav.ChangedSymbol) bool { return gone[s] })
}
