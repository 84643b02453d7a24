package codenav

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// maxSteps bounds the work on one name, and ends the cycles that code can hold.
const maxSteps = 300

// A meaning is what a name or an expression stands for. A type and a value of it
// have the same one. The zero meaning says that nothing is known.
type meaning struct {
	declarations []declared
	// module is a file, or a folder of Go.
	module string
	// external is set on what the language or a library defines.
	external bool
	// yields is a collection's element, or the result of a value that can be called.
	yields func(position int) meaning
}

var external = meaning{external: true}

func (m meaning) known() bool { return len(m.declarations) > 0 || m.module != "" || m.external }

// A resolver follows a name to its declaration by what the code around it says.
type resolver struct {
	*Codebase
	ctx context.Context
	// found is the occurrences of the name that is being looked up.
	name  string
	found *occurrences
	// searches and steps are how many of each are left.
	searches, steps int
}

func (r *resolver) spend() bool {
	r.steps--
	return r.steps > 0 && r.ctx.Err() == nil
}

// resolve says what the name at a token means, and what it is a member of.
func (r *resolver) resolve(file *outline.Source, token int) meaning {
	r.steps = maxSteps
	return r.nameAt(file, token)
}

func (r *resolver) nameAt(file *outline.Source, i int) meaning {
	if !r.spend() {
		return meaning{}
	}
	name := file.At(i)
	if d := file.DeclaredAt(i); d != nil && !d.Reopens {
		return meaning{declarations: []declared{{file, d}}}
	}
	if isMember(file, i) {
		return r.member(r.evaluate(file, i-2), name)
	}
	if file.At(i-1) == "@" && file.Language == outline.Ruby {
		return r.member(r.self(file, i), name)
	}
	if bindings := file.Bindings(i); bindings != nil {
		return locals(file, bindings)
	}
	if file.Language.ImplicitSelf() {
		if found := r.inEnclosingTypes(file, i); len(found.declarations) > 0 {
			return found
		}
	}
	return r.inFile(file, name)
}

// isMember reports whether a name follows a receiver or a qualifier.
func isMember(file *outline.Source, i int) bool {
	return file.At(i-1) == "." && !file.Is(i-2, "( , = : return new from")
}

func locals(file *outline.Source, tokens []int) meaning {
	var found meaning
	for _, i := range tokens {
		found.declarations = append(found.declarations, variableAt(file, i))
	}
	return found
}

// variableAt gives a declaration to a name that the outline does not list.
func variableAt(file *outline.Source, i int) declared {
	if d := file.DeclaredAt(i); d != nil {
		return declared{file, d}
	}
	line := file.Line(i)
	symbol := outline.Symbol{
		Name: file.At(i), Kind: outline.Value, Signature: strings.TrimSpace(keptText(file.LineText(i))),
		Start: line, End: line, Line: line, Column: file.Column(i),
	}
	return declared{file, &outline.Declaration{Symbol: symbol, Token: i, Local: true}}
}

func (r *resolver) inEnclosingTypes(file *outline.Source, i int) meaning {
	name := file.At(i)
	for _, d := range file.Around(i) {
		var owner meaning
		switch {
		case d.Kind == outline.Type && d.Name == name:
			return r.typeOfBlock(declared{file, d})
		case slices.ContainsFunc(d.Bases, func(base outline.Span) bool { return base.Holds(i) }):
			// A mixin is named inside its class, and is no member of it.
		case d.Kind == outline.Type && d.Body.Holds(i):
			owner = r.typeOfBlock(declared{file, d})
		case d.Kind == outline.Function && d.Owner != "" && len(file.Around(d.Token)) == 1:
			owner = r.inFile(file, d.Owner) // as in Type::method, or an extension
		}
		if found := r.member(owner, name); len(found.declarations) > 0 {
			return found
		}
	}
	return meaning{}
}

// typeOfBlock is the type that a declaration defines, or adds to.
func (r *resolver) typeOfBlock(d declared) meaning {
	if d.Reopens {
		if original := r.inFile(d.file, d.Name); len(original.declarations) > 0 {
			return original
		}
	}
	return meaning{declarations: []declared{d}}
}

// self is the type that the code at a token belongs to.
func (r *resolver) self(file *outline.Source, i int) meaning {
	owner := ""
	for _, d := range file.Around(i) {
		if d.Kind == outline.Type {
			return r.typeOfBlock(declared{file, d})
		}
		if d.Owner != "" {
			owner = d.Owner
		}
	}
	if owner == "" {
		return meaning{}
	}
	// Script's objects have methods without being types.
	standIn := &outline.Declaration{Symbol: outline.Symbol{Name: owner, Kind: outline.Type}, Reopens: true}
	if found := r.inFile(file, owner); len(found.declarations) > 0 && found.declarations[0].Kind == outline.Type {
		return found
	}
	return meaning{declarations: []declared{{file, standIn}}}
}

// inFile says what a name means at the top level of a file.
func (r *resolver) inFile(file *outline.Source, name string) meaning {
	own := r.topLevel(file, name)
	onlyPromised := file.Language == outline.C && !slices.ContainsFunc(own, func(d declared) bool { return !d.Bodiless })
	if own != nil && !onlyPromised {
		return meaning{declarations: own}
	}
	if found := r.throughImports(file, name); found.known() {
		return found
	}
	switch file.Language {
	case outline.Python, outline.Script:
		// What a module neither defines nor imports is built in.
		return meaning{external: file.Language == outline.Python && !r.list(r.ctx).partial}
	case outline.Go:
		found := r.inFolder(folderOf(file.Path), outline.Go, "", name)
		return meaning{declarations: found, external: found == nil && !r.list(r.ctx).partial}
	case outline.Rust:
		if slices.Contains([]string{"Ok", "Err", "Some", "None"}, name) {
			return external
		}
	case outline.Java, outline.Kotlin, outline.CSharp, outline.Swift, outline.PHP:
		if found := r.inFolder(folderOf(file.Path), file.Language, "", name); found != nil {
			return meaning{declarations: found}
		}
	}
	return r.anywhere(file, name, "")
}

func (r *resolver) topLevel(file *outline.Source, name string) []declared {
	return declarationsIn(file, "", name)
}

func declarationsIn(file *outline.Source, owner, name string) []declared {
	var found []declared
	for i := range file.Declarations {
		d := &file.Declarations[i]
		isHidden := d.Reopens || (d.Local && owner == "")
		if d.Name == name && d.Owner == owner && !isHidden {
			found = append(found, declared{file, d})
		}
	}
	return found
}

func (r *resolver) inFolder(folder string, language outline.Language, owner, name string) []declared {
	var found []declared
	for _, p := range r.declaredIn(r.ctx, folder)[name] {
		if outline.LanguageOf(p).Family() == language.Family() {
			found = append(found, declarationsIn(r.source(r.ctx, p), owner, name)...)
		}
	}
	slices.SortStableFunc(found, func(a, b declared) int { return falseFirst(isTestPath(a.file.Path), isTestPath(b.file.Path)) })
	return found
}

// definitionsOf lists a name's definitions in the repository, if they are known
// or a search can be spared.
func (r *resolver) definitionsOf(name string) []candidate {
	if name == r.name {
		return r.found.definitions
	}
	if known, ok := r.names.lookup(name); ok {
		return known.definitions
	}
	if r.searches == 0 {
		return nil
	}
	r.searches--
	return r.index(r.ctx, []string{name}, "", nil)[name].definitions
}

// anywhere finds a top-level name by itself, in the one file that fits best:
// that of a module, if one is given, or one that is imported, or the nearest.
func (r *resolver) anywhere(from *outline.Source, name, module string) meaning {
	best := ""
	bestFit := -1
	fromTest := isTestPath(from.Path)
	for _, c := range r.definitionsOf(name) {
		isForeign := outline.LanguageOf(c.Path).Family() != from.Language.Family()
		isStandIn := c.forTests && !fromTest
		isHidden := c.local || isStandIn || isFilePrivate(c)
		if isForeign || isHidden || c.Owner != "" {
			continue
		}
		fit := nearness(c.Path, from.Path)
		if module != "" && strings.Contains(strings.ToLower(c.Path), strings.ToLower(path.Base(module))) {
			fit += 200
		}
		if mentionsModule(from, c.Path) {
			fit += 50
		}
		if !c.Bodiless {
			fit += 100
		}
		if fit > bestFit {
			best = c.Path
			bestFit = fit
		}
	}
	if best == "" {
		return meaning{}
	}
	return meaning{declarations: r.topLevel(r.source(r.ctx, best), name)}
}

// isFilePrivate reports whether a definition cannot be named from another file.
func isFilePrivate(c candidate) bool {
	isStatic := strings.HasPrefix(c.Signature, "static ") && strings.HasPrefix(path.Ext(c.Path), ".c") && path.Ext(c.Path) != ".cs"
	return isStatic || strings.HasPrefix(c.Signature, "fileprivate ")
}

// mentionsModule reports whether a file imports another, its header or its folder.
func mentionsModule(from *outline.Source, other string) bool {
	stem := path.Base(moduleOf(other))
	folder := path.Base(folderOf(other))
	return slices.ContainsFunc(from.Imports, func(imp outline.Import) bool {
		last := path.Base(imp.Module)
		if outline.Knows(last) {
			last = moduleOf(last)
		}
		if from.Language == outline.Go {
			return last == folder
		}
		return last == stem || imp.Name == stem || strings.EqualFold(last, folder)
	})
}
