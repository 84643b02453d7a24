package codenav

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/source"
)

// maxFilesWithName is how many files that hold a name are read for it.
const maxFilesWithName = 5000

// occurrences are where one name stands in code, in the order found.
type occurrences struct {
	definitions   []candidate
	uses          []occurrence
	more, partial bool
	// files counts those that hold it, in comments and strings too.
	files int
}

// An occurrence is a use with its token.
type occurrence struct {
	Use
	token int
}

// A candidate is a definition, with what ranking needs to know of it without its file.
type candidate struct {
	Definition
	token int
	arity outline.Arity
	// local is set inside a function, and forTests in a test or a mock.
	local, forTests bool
}

func (c candidate) is(other candidate) bool { return c.Path == other.Path && c.token == other.token }

// declared is a declaration in its file.
type declared struct {
	file *outline.Source
	*outline.Declaration
}

func (d declared) candidate() candidate {
	return candidate{
		Definition: Definition{Path: d.file.Path, Symbol: detached(d.Symbol), Text: keptText(d.file.LineText(d.Token))},
		token:      d.Token, arity: d.file.Arity(d.Declaration), local: d.Local, forTests: isForTests(d.file, d.Token),
	}
}

func definitionsOf(candidates []candidate) []Definition {
	var definitions []Definition
	for _, c := range candidates {
		definitions = append(definitions, c.Definition)
	}
	return definitions
}

// isForTests reports whether a token is in a test, or in a stand-in made for tests.
func isForTests(file *outline.Source, token int) bool {
	for open := file.Parent(token); open >= 0 && file.Language == outline.Rust; open = file.Parent(open) {
		if file.At(open-2) == "mod" && file.Is(open-1, "test tests") {
			return true
		}
	}
	return isTestPath(file.Path)
}

func isTestPath(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/_.-", r) })
	isMock := slices.ContainsFunc(words, func(word string) bool { return word == "mock" || word == "mocks" || word == "fakes" })
	return isMock || readorder.KindOf(name) == readorder.Test
}

// index finds where some names stand, with one search for all that are not known
// yet. It reads one file first, even if its language is unknown. If progress is
// not nil it gets what was found so far.
func (c *Codebase) index(ctx context.Context, names []string, first string, progress func(map[string]*occurrences)) map[string]*occurrences {
	// Files of an unknown language are searched only for those who ask from one.
	ending := ""
	if !outline.Knows(first) {
		ending = path.Ext(first)
	}
	all := map[string]*occurrences{"": {}}
	fresh := map[string]*occurrences{}
	for _, name := range names {
		if known, ok := c.names.lookup(name + ending); ok {
			all[name] = known
		} else if all[name] == nil {
			all[name] = &occurrences{}
			fresh[name] = all[name]
		}
	}
	if len(fresh) == 0 {
		return all
	}
	search := scan{first: first}
	search.wanted = func(p string) bool { return outline.Knows(p) || (ending != "" && path.Ext(p) == ending) }
	if progress != nil {
		search.progress = func() { progress(all) }
	}
	partial := c.collectAll(ctx, search, fresh)
	for name, found := range fresh {
		found.partial = found.partial || partial
		if ctx.Err() == nil {
			c.names.put(name+ending, found)
		}
	}
	return all
}

// collectAll reads the files that hold some names. A name that reaches its limit is
// partial, and the search starts again for the others.
func (c *Codebase) collectAll(ctx context.Context, search scan, names map[string]*occurrences) (partial bool) {
	open := maps.Clone(names)
	read := map[string]bool{}
	wanted := search.wanted
	search.wanted = func(p string) bool { return !read[p] && wanted(p) }
	crowded := true
	search.visit = func(p, text string) bool {
		read[p] = true
		file := c.sources.get(p, func() (*outline.Source, error) { return outline.Read(p, text), ctx.Err() })
		collect(file, open, c.touchedLines(p))
		crowded = dropCommon(open, text)
		return !crowded
	}
	for crowded && len(open) > 0 {
		crowded = false
		search.pattern = source.Pattern{Texts: slices.Sorted(maps.Keys(open)), WholeWords: true}
		partial = search.run(ctx, c) || partial
	}
	return partial
}

// dropCommon counts a file for the names that it holds, and gives up on those in too many.
func dropCommon(names map[string]*occurrences, text string) (dropped bool) {
	counted := map[string]bool{}
	for _, word := range Words(text) {
		found := names[word]
		if found == nil || counted[word] {
			continue
		}
		counted[word] = true
		found.files++
		if found.files > maxFilesWithName {
			found.partial = true
			delete(names, word)
			dropped = true
		}
	}
	return dropped
}

// collect adds a file's definitions and uses of some names. A line is one use,
// and none if it defines the name.
func collect(file *outline.Source, wanted map[string]*occurrences, touched []int) {
	for i := range file.Len() {
		found := wanted[file.At(i)]
		if found == nil || !file.IsWord(i) {
			continue
		}
		place := Place{file.Path, file.Line(i), file.Column(i)}
		last := len(found.uses) - 1
		repeats := last >= 0 && found.uses[last].Line == place.Line && found.uses[last].Path == place.Path
		d := file.DeclaredAt(i)
		switch {
		case d != nil && !d.Reopens:
			if len(found.definitions) < maxMatches {
				found.definitions = append(found.definitions, declared{file, d}.candidate())
			}
			if repeats {
				found.uses = found.uses[:last]
			}
		case repeats, found.definesOn(place):
		case len(found.uses) == maxMatches:
			found.more = true
		default:
			found.uses = append(found.uses, occurrence{Use{Match: newMatch(place, file.LineText(i), touched)}, i})
		}
	}
}

func (o *occurrences) definesOn(place Place) bool {
	last := len(o.definitions) - 1
	return last >= 0 && o.definitions[last].Line == place.Line && o.definitions[last].Path == place.Path
}
