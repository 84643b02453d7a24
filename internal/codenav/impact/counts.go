// Package impact finds what a change means for the code that it leaves alone:
// who uses the functions that it alters, and who still uses the names that it removes.
//
// Like codenav it goes by name, and its only error is that of a cancelled context.
package impact

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// What is examined of a huge change: its first files, and their first names.
const (
	mostFiles = 300
	mostNames = 200
)

// A Count is the uses of a function that was removed, or whose signature changed.
type Count struct {
	codenav.ChangedSymbol
	// Outside counts the uses on lines that the change did not touch.
	Outside int
	// Implementations counts the methods that implement or override it, in files
	// that the change did not touch.
	Implementations int
	// AtLeast is set when some uses may be missing from the count.
	AtLeast bool
	// Moved is set on a removed one that stands elsewhere with another signature.
	Moved bool
}

// Counts lists the functions that a change removes or gives another signature.
// One that only moved to another file, or up into a base class, is left out.
func Counts(ctx context.Context, code *codenav.Codebase, change model.Change) ([]Count, error) {
	symbols := alteredSymbols(ctx, code, change, func(s codenav.ChangedSymbol) bool {
		altered := s.Edit == codenav.Removed || s.Edit == codenav.SignatureChanged
		return s.Kind != outline.Function || !altered
	})
	atHead, err := lookUp(ctx, code.On(model.Right), symbols)
	if err != nil {
		return nil, err
	}
	var counts []Count
	var removed []codenav.ChangedSymbol
	var moved []bool
	for i, s := range symbols {
		if s.Edit == codenav.SignatureChanged {
			counts = append(counts, count(code.On(model.Right), s, atHead[i]))
			continue
		}
		successors := slices.DeleteFunc(slices.Clone(atHead[i].Definitions), func(d codenav.Definition) bool { return !movedTo(ctx, code, s, d) })
		if !slices.ContainsFunc(successors, func(d codenav.Definition) bool { return codenav.SameSignature(d.Symbol, s.Symbol) }) {
			removed = append(removed, s)
			moved = append(moved, len(successors) > 0)
		}
	}
	inBase, err := lookUp(ctx, code.On(model.Left), removed)
	if err != nil {
		return nil, err
	}
	for i, s := range removed {
		c := count(code.On(model.Left), s, inBase[i])
		c.Moved = moved[i]
		counts = append(counts, c)
	}
	return counts, nil
}

func count(code *codenav.Codebase, s codenav.ChangedSymbol, found codenav.Result) Count {
	c := Count{ChangedSymbol: s, AtLeast: found.Partial || found.More}
	for _, use := range found.Uses {
		if !use.Changed && !use.Namesake {
			c.Outside++
		}
	}
	for _, d := range found.Definitions {
		if _, changed := code.Changed(d.Path); d.Implements && !changed {
			c.Implementations++
		}
	}
	return c
}

// alteredSymbols reads only the files that were there before the change, and
// no more of them than it takes to find mostNames.
func alteredSymbols(ctx context.Context, code *codenav.Codebase, change model.Change, skip func(codenav.ChangedSymbol) bool) []codenav.ChangedSymbol {
	var symbols []codenav.ChangedSymbol
	read := 0
	for _, file := range change.Files {
		if read == mostFiles || len(symbols) >= mostNames || ctx.Err() != nil {
			break
		}
		if file.Exists(model.Left) && outline.Knows(file.Path) {
			symbols = append(symbols, slices.DeleteFunc(code.ChangedSymbolsIn(ctx, file.Path), skip)...)
			read++
		}
	}
	return slices.Clone(symbols[:min(len(symbols), mostNames)])
}

func lookUp(ctx context.Context, code *codenav.Codebase, symbols []codenav.ChangedSymbol) ([]codenav.Result, error) {
	if len(symbols) == 0 {
		return nil, ctx.Err()
	}
	queries := make([]codenav.Query, len(symbols))
	for i, s := range symbols {
		queries[i] = s.Query()
	}
	return code.LookupAll(ctx, queries)
}
