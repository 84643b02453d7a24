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
	removed := slices.DeleteFunc(alteredSymbols(ctx, code, change), func(s codenav.ChangedSymbol) bool {
		isField := s.Kind == outline.Value && s.Owner != ""
		return s.Edit != codenav.Removed || isField
	})
	removed = removed[:min(len(removed), mostNames)]
	atHead, err := lookUp(ctx, code.On(model.Right), removed)
	if err != nil {
		return nil, err
	}
	removals := make([]Removal, len(removed))
	for i, s := range removed {
		found := atHead[i]
		unused := len(found.Uses) == 0 && !found.Partial
		removals[i] = Removal{ChangedSymbol: s, Unused: unused, Redefined: definedLike(s, found.Definitions)}
		undefined := len(found.Definitions) == 0 && !found.Partial
		// An added line that has the name may be what now supplies it, such as an import.
		if undefined && !unused && !addsName(change, s.Name) {
			removals[i].Uses = sureUses(ctx, code, s, found.Uses)
		}
	}
	return removals, ctx.Err()
}

// definedLike asks more of a definition that closes a finding than of one that
// prevents it: a method of another type is no evidence.
func definedLike(s codenav.ChangedSymbol, definitions []codenav.Definition) bool {
	return slices.ContainsFunc(definitions, func(d codenav.Definition) bool {
		return d.Owner == s.Owner && languageOf(d.Path) == languageOf(s.Path)
	})
}

// addsName reports whether an added line of code, strings included, holds a name.
func addsName(change model.Change, name string) bool {
	for _, file := range change.Files {
		if !outline.Knows(file.Path) {
			continue
		}
		for _, hunk := range file.Hunks {
			if slices.ContainsFunc(hunk.Lines, func(l model.Line) bool { return l.Added() && hasWord(l.Text, name) && !isComment(l.Text) }) {
				return true
			}
		}
	}
	return false
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]string{"//", "/*", "* ", "# "}, func(start string) bool { return strings.HasPrefix(line, start) })
}

func sureUses(ctx context.Context, code *codenav.Codebase, s codenav.ChangedSymbol, uses []codenav.Use) []codenav.Place {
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
		file := code.Open(ctx, use.Path)
		if file != nil && use.Line <= len(file.Lines) && newSite(s, file, use.Place).meansIt() {
			sure = append(sure, use.Place)
		}
	}
	return slices.CompactFunc(sure, func(a, b codenav.Place) bool { return a.Path == b.Path && a.Line == b.Line })
}
