package codenav

import (
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// An Edit says what a change did to a symbol.
type Edit string

// The edits. A renamed or moved symbol is removed in one place and added in another.
const (
	Added            Edit = "added"
	Removed          Edit = "removed"
	SignatureChanged Edit = "signature changed" // only of a function
	Edited           Edit = "edited"
)

// A ChangedSymbol is a definition that the change touches.
type ChangedSymbol struct {
	// Path is the changed file's Path.
	Path string
	// Symbol is as in the head or, if it was removed, the base.
	outline.Symbol
	Edit Edit
	// Before is the base's signature, where that changed.
	Before string
}

// Side is the side whose lines the symbol's numbers count.
func (s ChangedSymbol) Side() model.Side {
	if s.Edit == Removed {
		return model.Left
	}
	return model.Right
}

// Query asks about the symbol from its own definition, on its Side.
func (s ChangedSymbol) Query() Query {
	return Query{Name: s.Name, From: Place{s.Path, s.Line, s.Column}}
}

// ChangedSymbols lists the functions, types and values that the change touches,
// by file. In each the head's come in order, and then the removed ones.
func (c *Codebase) ChangedSymbols(ctx context.Context) ([]ChangedSymbol, error) {
	var all []ChangedSymbol
	for _, f := range c.snapshot.Change.Files {
		if ctx.Err() != nil {
			break
		}
		all = append(all, c.ChangedSymbolsIn(ctx, f.Path)...)
	}
	return all, ctx.Err()
}

// ChangedSymbolsIn is ChangedSymbols for one changed file.
func (c *Codebase) ChangedSymbolsIn(ctx context.Context, path string) []ChangedSymbol {
	f, changed := c.On(model.Right).Changed(path)
	if !changed || len(f.Hunks) == 0 || !outline.Knows(path) {
		return nil
	}
	before := c.On(model.Left).versionOf(ctx, f)
	after := c.On(model.Right).versionOf(ctx, f)
	origins := pairSymbols(before.symbols, after.symbols)

	var symbols []ChangedSymbol
	kept := make([]bool, len(before.symbols))
	for i, symbol := range after.symbols {
		change := ChangedSymbol{Path: f.Path, Symbol: symbol, Edit: Added}
		touched := after.touches(symbol)
		if origin := origins[i]; origin >= 0 {
			old := before.symbols[origin]
			kept[origin] = true
			touched = touched || before.touches(old)
			change.Edit = Edited
			if symbol.Kind == outline.Function && !SameSignature(old, symbol) {
				change.Edit = SignatureChanged
				change.Before = old.Signature
			}
		}
		if touched {
			symbols = append(symbols, change)
		}
	}
	for i, symbol := range before.symbols {
		if !kept[i] && before.touches(symbol) {
			symbols = append(symbols, ChangedSymbol{Path: f.Path, Symbol: symbol, Edit: Removed})
		}
	}
	return symbols
}

// A version is a changed file on one side.
type version struct {
	symbols outline.Outline
	touched []int
}

func (c *Codebase) versionOf(ctx context.Context, f model.File) version {
	path := f.Path
	if c.side == model.Left && f.Status == model.Renamed {
		path = f.OldPath
	}
	if !f.Exists(c.side) {
		return version{}
	}
	text, _ := c.text(ctx, path)
	symbols := outline.Parse(path, strings.Split(text, "\n"))
	for i, symbol := range symbols {
		symbols[i] = detached(symbol)
	}
	return version{symbols, c.touchedLines(path)}
}

func (v version) touches(s outline.Symbol) bool {
	next, _ := slices.BinarySearch(v.touched, s.Start)
	return next < len(v.touched) && v.touched[next] <= s.End
}

// pairSymbols gives each of the head's symbols the index of the base's that it
// was, or -1. Among overloads, those with the same signature pair off first.
func pairSymbols(before, after outline.Outline) []int {
	byName := func(s outline.Symbol) string { return s.Owner + "." + s.Name }
	bySignature := func(s outline.Symbol) string { return byName(s) + " " + bareSignature(s) }
	origins := slices.Repeat([]int{-1}, len(after))
	taken := make([]bool, len(before))
	for _, key := range []func(outline.Symbol) string{bySignature, byName} {
		free := map[string][]int{}
		for i, s := range before {
			if !taken[i] {
				free[key(s)] = append(free[key(s)], i)
			}
		}
		for i, s := range after {
			if same := free[key(s)]; origins[i] < 0 && len(same) > 0 {
				origins[i] = same[0]
				taken[same[0]] = true
				free[key(s)] = same[1:]
			}
		}
	}
	return origins
}

// SameSignature overlooks how a formatter laid two signatures out.
func SameSignature(a, b outline.Symbol) bool { return bareSignature(a) == bareSignature(b) }

// bareSignature is the same however a formatter breaks a signature's lines.
func bareSignature(s outline.Symbol) string {
	return strings.ReplaceAll(strings.ReplaceAll(s.Signature, " ", ""), ",)", ")")
}

// detached copies a symbol's texts, which would otherwise hold on to its whole file.
func detached(s outline.Symbol) outline.Symbol {
	s.Name = strings.Clone(s.Name)
	s.Owner = strings.Clone(s.Owner)
	s.Signature = strings.Clone(s.Signature)
	return s
}
