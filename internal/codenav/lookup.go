package codenav

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/source"
)

const (
	maxKeptNames   = 4096
	maxKeptResults = 64
)

// A Place is a point in a file. Line and Column count from 1, Column in bytes,
// and each is 0 where it is not known.
type Place struct {
	Path         string
	Line, Column int
}

// A Query asks about a name, or Type.name, as seen from a place, which may be empty.
type Query struct {
	Name string
	From Place
}

// A Definition is a symbol in its file.
type Definition struct {
	Path string
	outline.Symbol
	// Text is the line that holds its name, as in a Match.
	Text string
	// Implements is set on a method that implements or overrides the first definition.
	Implements bool
}

// A Use is a line of code that holds a name and does not define it.
type Use struct {
	Match
	// Namesake is set when the code says that it means another definition than the first.
	Namesake bool
}

// A Result answers a Query. Callers share its slices.
type Result struct {
	// Definitions has the likeliest first.
	Definitions []Definition
	// Uses has first those that the change did not touch.
	Uses []Use
	// More is set when there are more uses than are listed.
	More bool
	// Partial is set when some files were out of reach, as outside a clone.
	Partial bool
}

// A Name is a word of code on a line.
type Name struct {
	Text   string
	Column int
}

type occurrences = Result

var word = regexp.MustCompile(`[\pL_][\pL\w]*`)

// NamesOn lists the names on a line, leaving out keywords, comments and strings.
func (c *Codebase) NamesOn(ctx context.Context, path string, line int) []Name {
	text, _ := c.text(ctx, path)
	lines := strings.Split(outline.Code(path, text), "\n")
	if line < 1 || line > len(lines) {
		return nil
	}
	var names []Name
	for _, at := range word.FindAllStringIndex(lines[line-1], -1) {
		names = append(names, Name{lines[line-1][at[0]:at[1]], at[0] + 1})
	}
	return names
}

// Lookup finds a name's definitions and uses. If progress is not nil it gets all
// that was found so far, now and then, on the caller's goroutine.
func (c *Codebase) Lookup(ctx context.Context, query Query, progress func(Result)) (Result, error) {
	return c.results.get(fmt.Sprint(query), func() (Result, error) {
		owner, name := splitName(query.Name)
		found := *c.index(ctx, []string{name}, nil)[name]
		score := func(d Definition) (n int) {
			for i, holds := range []bool{path.Dir(d.Path) == path.Dir(query.From.Path), d.Path == query.From.Path, owner != "" && d.Owner == owner} {
				if holds {
					n += 1 << i
				}
			}
			return n
		}
		found.Definitions = slices.Clone(found.Definitions)
		slices.SortStableFunc(found.Definitions, func(a, b Definition) int { return score(b) - score(a) })
		return found, ctx.Err()
	}), ctx.Err()
}

// LookupAll answers many queries, in order, with one search of the repository.
func (c *Codebase) LookupAll(ctx context.Context, queries []Query) ([]Result, error) {
	names := make([]string, len(queries))
	for i, query := range queries {
		_, names[i] = splitName(query.Name)
	}
	c.index(ctx, names, nil)
	results := make([]Result, len(queries))
	for i, query := range queries {
		results[i], _ = c.Lookup(ctx, query, nil)
	}
	return results, ctx.Err()
}

// Definitions is Lookup without the uses.
func (c *Codebase) Definitions(ctx context.Context, query Query) []Definition {
	found, _ := c.Lookup(ctx, query, nil)
	return slices.Clone(found.Definitions)
}

// Methods lists a type's methods.
func (c *Codebase) Methods(ctx context.Context, of Definition) []Definition {
	var methods []Definition
	for _, p := range c.list(ctx).byFolder[path.Dir(of.Path)] {
		if file := c.Open(ctx, p); file != nil {
			for _, s := range file.Symbols {
				if s.Owner == of.Name && s.Kind == outline.Function {
					methods = append(methods, Definition{Path: p, Symbol: s})
				}
			}
		}
	}
	return methods
}

func (c *Codebase) index(ctx context.Context, names []string, progress func()) map[string]*occurrences {
	all := map[string]*occurrences{}
	fresh := map[string]*occurrences{}
	var missing []string
	for _, name := range names {
		known, ok := c.names.lookup(name)
		if !ok {
			known = &occurrences{}
			fresh[name] = known
			missing = append(missing, name)
		}
		all[name] = known
	}
	if missing == nil {
		return all
	}
	partial := scan{pattern: source.Pattern{Texts: missing, WholeWords: true}, wanted: outline.Knows, progress: progress, visit: func(p, text string) bool {
		lines := strings.Split(text, "\n")
		symbols := outline.Parse(p, lines)
		touched := c.touchedLines(p)
		for i, code := range strings.Split(outline.Code(p, text), "\n") {
			for _, at := range word.FindAllStringIndex(code, -1) {
				name := code[at[0]:at[1]]
				found := fresh[name]
				if found == nil {
					continue
				}
				if s := slices.IndexFunc(symbols, func(s outline.Symbol) bool { return s.Line == i+1 && s.Name == name }); s >= 0 {
					found.Definitions = append(found.Definitions, Definition{Path: p, Symbol: symbols[s], Text: keptText(lines[i])})
				} else {
					found.Uses = append(found.Uses, Use{Match: newMatch(Place{p, i + 1, at[0] + 1}, lines[i], touched)})
				}
			}
		}
		return true
	}}.run(ctx, c)
	for name, found := range fresh {
		found.Partial = partial
		slices.SortStableFunc(found.Uses, func(a, b Use) int { return falseFirst(a.Changed, b.Changed) })
		if ctx.Err() == nil {
			c.names.put(name, found)
		}
	}
	return all
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// splitName reads name, Type.name, Type::name and (*Type).name.
func splitName(qualified string) (owner, name string) {
	parts := strings.FieldsFunc(qualified, func(r rune) bool { return strings.ContainsRune(".:()* ", r) })
	parts = append([]string{"", ""}, parts...)
	return parts[len(parts)-2], parts[len(parts)-1]
}
