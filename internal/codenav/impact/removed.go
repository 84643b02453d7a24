package impact

import (
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Removal is a definition that the change deletes or renames. Where none of
// its fields is set, nothing is known for sure.
type Removal struct {
	codenav.ChangedSymbol
	// Uses are the lines at the head that surely still mean it.
	Uses []codenav.Place
	// Unused is set when all of the head was searched, and no code has the name.
	Unused bool
	// Redefined is set when the head defines it elsewhere.
	Redefined bool
}

// Removals lists the definitions that a change takes away. It prefers missing a
// use to naming a wrong one.
func Removals(ctx context.Context, code *codenav.Codebase, change model.Change) ([]Removal, error) {
	removed := alteredSymbols(ctx, code, change, func(s codenav.ChangedSymbol) bool {
		isField := s.Kind == outline.Value && s.Owner != ""
		return s.Edit != codenav.Removed || isField
	})
	atHead, err := lookUp(ctx, code.On(model.Right), removed)
	if err != nil {
		return nil, err
	}
	removals := make([]Removal, len(removed))
	var suspects []codenav.ChangedSymbol
	for i, s := range removed {
		found := atHead[i]
		unused := len(found.Uses) == 0 && !found.Partial
		removals[i] = Removal{ChangedSymbol: s, Unused: unused, Redefined: definedLike(s, found.Definitions)}
		undefined := len(found.Definitions) == 0 && !found.Partial
		dangles := undefined && !unused
		if dangles && !lostOwner(s, removed) && !maySupply(change, s) {
			suspects = append(suspects, s)
		}
	}
	inBase, err := lookUp(ctx, code.On(model.Left), suspects)
	if err != nil {
		return nil, err
	}
	for n, s := range suspects {
		i := slices.Index(removed, s)
		removals[i].Uses = sureUses(ctx, code, s, atHead[i].Uses, inBase[n].Uses)
	}
	return removals, ctx.Err()
}

// lostOwner reports whether a member's type went with it. What took the type's
// place may have the member, and otherwise the type is what to report.
func lostOwner(s codenav.ChangedSymbol, removed []codenav.ChangedSymbol) bool {
	return slices.ContainsFunc(removed, func(other codenav.ChangedSymbol) bool { return other.Name == s.Owner })
}

// definedLike asks more of a definition that closes a finding than of one that
// prevents it: a method of another type is no evidence.
func definedLike(s codenav.ChangedSymbol, definitions []codenav.Definition) bool {
	return slices.ContainsFunc(definitions, func(d codenav.Definition) bool {
		return d.Owner == s.Owner && languageOf(d.Path) == languageOf(s.Path)
	})
}

// maySupply reports whether an added line of code, strings included, may be what
// now gives a name its meaning, as an import or a macro does. A call does not,
// and in Go only a definition does.
func maySupply(change model.Change, s codenav.ChangedSymbol) bool {
	supplies := func(l model.Line) bool {
		return l.Added() && hasWord(strings.ReplaceAll(l.Text, s.Name+"(", ""), s.Name) && !codenav.IsComment(l.Text)
	}
	for _, file := range change.Files {
		if !outline.Knows(file.Path) || (languageOf(file.Path) == "go" && s.Owner == "") {
			continue
		}
		for _, hunk := range file.Hunks {
			if slices.ContainsFunc(hunk.Lines, supplies) {
				return true
			}
		}
	}
	return false
}

// sureUses goes by what the same line led to in the base, and else by how it reads.
func sureUses(ctx context.Context, code *codenav.Codebase, s codenav.ChangedSymbol, uses, inBase []codenav.Use) []codenav.Place {
	// mostUses bounds the files that are opened for one name.
	const mostUses = 200
	home := code.On(model.Left).Open(ctx, s.Path)
	if home == nil || hasFallback(s.Symbol, home) {
		return nil
	}
	var sure []codenav.Place
	for _, use := range uses[:min(len(uses), mostUses)] {
		if languageOf(use.Path) != languageOf(s.Path) {
			continue
		}
		var before codenav.Use
		if i := slices.IndexFunc(inBase, func(old codenav.Use) bool { return old.Path == use.Path && old.Text == use.Text }); i >= 0 {
			before = inBase[i]
		}
		file := code.Open(ctx, use.Path)
		if file == nil || use.Line > len(file.Lines) || before.Namesake {
			continue
		}
		if site := newSite(s, file, use.Place); site.meansIt() || (before.Meant && site.stillMeansIt()) {
			sure = append(sure, use.Place)
		}
	}
	return slices.CompactFunc(sure, func(a, b codenav.Place) bool { return a.Path == b.Path && a.Line == b.Line })
}
