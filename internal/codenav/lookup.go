package codenav

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

const (
	maxKeptNames   = 4096
	maxKeptResults = 64
	// maxExtraSearches is how many other names, such as a receiver's type, one
	// lookup may search the repository for.
	maxExtraSearches = 3
	// maxFollowedNames is how many of a line's names NamesOn follows.
	maxFollowedNames = 40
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

// ParseName reads a name to look up, as someone typed it.
func ParseName(typed string) (string, error) {
	name := strings.TrimSpace(typed)
	if name == "" || strings.ContainsAny(name, "\r\n") {
		return "", errors.New("give one name to find, such as send or Client.send")
	}
	return name, nil
}

// A Definition is a symbol in its file.
type Definition struct {
	Path string
	outline.Symbol
	// Text is the line that holds its name, as in a Match.
	Text string
	// Meant is set when the code at the query's place leads to it, and not its name alone.
	Meant bool
	// Implements is set on a method that implements or overrides the first definition.
	Implements bool
}

// A Use is a line of code that holds a name and does not define it.
type Use struct {
	Match
	// Namesake is set when the code says that it means another definition than the first.
	Namesake bool
	// Meant is set when the code leads from it to the first definition itself.
	Meant bool
}

// A Result answers a Query. Callers share its slices.
type Result struct {
	// Definitions has the likeliest first.
	Definitions []Definition
	// Uses has first those that the change did not touch, and of those the
	// product's before the tests'.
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
	// External is set when the code says that the language or a library defines it.
	External bool
}

// NamesOn lists the names on a line, leaving out keywords, comments and strings.
func (c *Codebase) NamesOn(ctx context.Context, path string, line int) []Name {
	file := c.source(ctx, c.pathOf(path))
	r := resolver{Codebase: c, ctx: ctx, found: &occurrences{}}
	var names []Name
	tokens := file.OnLine(line)
	for i := tokens.From; i < tokens.To; i++ {
		if file.IsName(i) && file.Column(i) > 0 {
			external := len(names) < maxFollowedNames && r.resolve(file, i).external
			names = append(names, Name{strings.Clone(file.At(i)), file.Column(i), external})
		}
	}
	return names
}

// Lookup finds a name's definitions and uses. If progress is not nil it gets all
// that was found so far, now and then, on the caller's goroutine.
func (c *Codebase) Lookup(ctx context.Context, query Query, progress func(Result)) (Result, error) {
	return c.results.get(fmt.Sprint(query), func() (Result, error) {
		q := c.newQuestion(ctx, query)
		var report func(map[string]*occurrences)
		if progress != nil {
			report = func(found map[string]*occurrences) {
				if result := q.draft(found[q.name]); len(result.Definitions)+len(result.Uses) > 0 {
					progress(result)
				}
			}
		}
		found := c.index(ctx, []string{q.name}, q.from.Path, report)
		return q.answer(found[q.name], maxExtraSearches), ctx.Err()
	}), ctx.Err()
}

// LookupAll answers many queries, in order, with one search of the repository.
// Where Lookup would search again to learn a receiver's type, it does without.
func (c *Codebase) LookupAll(ctx context.Context, queries []Query) ([]Result, error) {
	names := make([]string, len(queries))
	for i, query := range queries {
		_, names[i] = splitName(query.Name)
	}
	found := c.index(ctx, names, "", nil)
	results := make([]Result, len(queries))
	for i, query := range queries {
		results[i] = c.newQuestion(ctx, query).answer(found[names[i]], 0)
	}
	return results, ctx.Err()
}

// Definitions is Lookup without the uses.
func (c *Codebase) Definitions(ctx context.Context, query Query) []Definition {
	q := c.newQuestion(ctx, query)
	found := c.index(ctx, []string{q.name}, q.from.Path, nil)
	return definitionsOf(q.rank(found[q.name], maxExtraSearches))
}

// Methods lists a type's methods in its own file and, where the language lets
// them stand apart from it, its folder.
func (c *Codebase) Methods(ctx context.Context, of Definition) []Definition {
	paths := []string{of.Path}
	if language := outline.LanguageOf(of.Path); language != outline.Python && language != outline.Script {
		paths = c.declaredIn(ctx, folderOf(of.Path))[of.Name+"."]
	}
	var methods []Definition
	for _, p := range paths {
		file := c.source(ctx, p)
		for i, d := range file.Declarations {
			if d.Owner == of.Name && d.Kind == outline.Function {
				methods = append(methods, declared{file, &file.Declarations[i]}.candidate().Definition)
			}
		}
	}
	return methods
}

// splitName reads name, Type.name, Type::name, Type#name and (*Type).name.
func splitName(qualified string) (owner, name string) {
	parts := strings.FieldsFunc(qualified, func(r rune) bool { return strings.ContainsRune(`.:()*#@\-> `, r) })
	parts = append([]string{"", ""}, parts...)
	return parts[len(parts)-2], parts[len(parts)-1]
}
