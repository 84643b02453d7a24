package codenav

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

const (
	// maxDefiningFiles is how many files are parsed to find a name's definitions.
	maxDefiningFiles = 25
	// maxGuesses is how many definitions may go by name alone.
	maxGuesses = 2
)

// A Sense is what a word stands for at a place.
type Sense struct {
	// Definitions are in the product's code, never in a test or a mock.
	Definitions []Definition
	// Guessed is set when they go by the name alone.
	Guessed bool
	// Local is set on a parameter or a local variable that names no field too, and
	// External on what the language or a library defines.
	Local, External bool
	// Member is set where the name follows a receiver or a qualifier.
	Member bool
}

// Sense follows a word to its definitions, and searches for nothing. Without a
// line it takes the word as the file first uses it.
func (x *Concordance) Sense(ctx context.Context, word string, at Place) Sense {
	file := x.code.source(ctx, at.Path)
	token := tokenAt(file, word, at)
	if (token < 0 && at.Line > 0) || file.Language == outline.Unknown {
		return Sense{}
	}
	sense := Sense{Member: isMember(file, token)}
	r := &resolver{Codebase: x.code, ctx: ctx, name: word, found: &occurrences{}}
	var meant meaning
	if token >= 0 {
		meant = r.resolve(file, token)
	}
	promised := len(meant.declarations) > 0 && !slices.ContainsFunc(meant.declarations, func(d declared) bool { return !d.Bodiless })
	if !meant.known() || promised {
		r.found = x.definitions(ctx, word)
	}
	if !meant.known() && token >= 0 {
		meant = r.resolve(file, token)
	}
	for _, d := range meant.declarations {
		if d.Local && d.Kind != outline.Function {
			sense.Local = !slices.ContainsFunc(file.Declarations, func(other outline.Declaration) bool { return other.Name == word && !other.Local })
		} else if !isForTests(d.file, d.Token) {
			sense.Definitions = append(sense.Definitions, d.candidate().Definition)
		}
	}
	sense.External = meant.external || meant.module != ""
	if meant.external && sense.Member && file.Language.TypeFirst() { // where a class need not be in a file of its name
		ofOthers := func(c candidate) bool { return c.Owner != file.At(token-2) }
		sense.Definitions = guess(file, token, slices.DeleteFunc(x.definitions(ctx, word).definitions, ofOthers))
	}
	if meant.known() && !promised {
		return sense
	}
	if guesses := guess(file, token, r.found.definitions); len(guesses) > 0 {
		sense.Guessed = !promised
		sense.Definitions = append(guesses, sense.Definitions...)
	}
	return sense
}

// guess picks the definitions that a name may mean, if those are few.
func guess(from *outline.Source, token int, all []candidate) []Definition {
	arguments, called := from.Call(token)
	var guesses []Definition
	for _, c := range all {
		isForeign := outline.LanguageOf(c.Path).Family() != from.Language.Family()
		takesOthers := called && arguments >= 0 && !c.arity.Takes(arguments)
		unfit := c.Bodiless || takesOthers
		hidden := c.local || c.forTests || isForeign
		withinReach := c.Owner != "" || folderOf(c.Path) == folderOf(from.Path) || mentionsModule(from, c.Path)
		if withinReach && !hidden && !unfit {
			guesses = append(guesses, c.Definition)
		}
	}
	if len(guesses) > maxGuesses {
		return nil
	}
	return guesses
}

// definitions parses the files that mention a word, if they are few.
func (x *Concordance) definitions(ctx context.Context, word string) *occurrences {
	found := &occurrences{}
	mentions := x.Of(word)
	var paths []string
	for _, place := range mentions.Places {
		paths = append(paths, place.Path)
	}
	paths = slices.Compact(paths)
	if mentions.Common || len(paths) > maxDefiningFiles {
		return found
	}
	for _, path := range paths {
		file := x.code.source(ctx, path)
		for i, d := range file.Declarations {
			if d.Name == word && !d.Reopens {
				found.definitions = append(found.definitions, declared{file, &file.Declarations[i]}.candidate())
			}
		}
	}
	return found
}

// Refers reports whether a mention may be a use, by the product, of the thing
// that a word has the sense of. A comment or a namesake is none.
func (x *Concordance) Refers(ctx context.Context, word string, at Place, sense Sense) bool {
	if at.Column == 0 || !outline.Knows(at.Path) {
		return true
	}
	file := x.code.source(ctx, at.Path)
	line := file.OnLine(at.Line)
	if line.Empty() || isForTests(file, line.From) {
		return false
	}
	token := tokenAt(file, word, at)
	if token < 0 { // in a string, or in a comment after the code
		return hasString(file, line)
	}
	if d := file.DeclaredAt(token); d != nil && d.Kind != outline.Field && len(sense.Definitions) == 0 {
		return d.Local && sense.Local
	}
	r := &resolver{Codebase: x.code, ctx: ctx, name: word, found: &occurrences{}}
	meant := r.resolve(file, token)
	if len(sense.Definitions) == 0 || sense.Guessed || !meant.known() {
		return true
	}
	return slices.ContainsFunc(meant.declarations, func(d declared) bool {
		return slices.ContainsFunc(sense.Definitions, func(wanted Definition) bool { return r.related(d, wanted) })
	})
}

func hasString(file *outline.Source, span outline.Span) bool {
	for i := span.From; i < span.To; i++ {
		if file.IsString(i) {
			return true
		}
	}
	return false
}

// related reports whether a use that leads to one declaration may reach another.
func (r *resolver) related(d declared, wanted Definition) bool {
	file := r.source(r.ctx, wanted.Path)
	token := tokenAt(file, wanted.Name, Place{wanted.Path, wanted.Line, wanted.Column})
	if token < 0 {
		return true
	}
	other := variableAt(file, token)
	isVariant := d.Owner == other.Owner && d.Local == other.Local && sharesNamespace(d.file, file)
	// A subclass that assigns to a field declares it anew, as far as an outline can tell.
	bothFields := d.Owner != "" && other.Owner != "" && d.Kind != outline.Function
	if isVariant || bothFields || d.Name == d.Owner {
		return true
	}
	r.steps = maxSteps
	return r.implements(d, other) || r.implements(other, d)
}

// IsKeyword reports whether a word is reserved in the language of a file.
func IsKeyword(path, word string) bool { return !outline.Read(path, word).IsName(0) }
