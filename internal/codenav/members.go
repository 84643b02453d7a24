package codenav

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// member says what a name means after a receiver or a qualifier.
func (r *resolver) member(of meaning, name string) meaning {
	switch {
	case !r.spend():
		return meaning{}
	case of.module != "":
		found := r.exported(of.module, name)
		if file := r.source(r.ctx, of.module); !found.known() && file.Language == outline.Python {
			found.module = r.module(file, "./"+name)
		}
		return found
	case len(of.declarations) == 0:
		return meaning{external: of.external}
	}
	owner := of.declarations[0]
	if owner.Kind == outline.Function { // a property, or a call without brackets
		return r.member(r.resultOf(owner, 0), name)
	}
	if own := r.ownMembers(owner, name); own != nil {
		return meaning{declarations: own}
	}
	if name == "new" && owner.file.Language == outline.Ruby {
		return of
	}
	return r.inherited(owner, name)
}

func (r *resolver) inherited(owner declared, name string) meaning {
	var found meaning
	for _, base := range r.basesOf(owner) {
		inBase := r.member(base, name)
		if len(inBase.declarations) > 0 {
			return inBase
		}
		// Elsewhere a mixin's or a subclass's member may still be meant.
		found.external = found.external || (inBase.external && owner.file.Language == outline.Go)
	}
	return found
}

// basesOf includes those that blocks in the same file add to a type.
func (r *resolver) basesOf(owner declared) []meaning {
	var bases []meaning
	for i := range owner.file.Declarations {
		d := &owner.file.Declarations[i]
		if d != owner.Declaration && (!d.Reopens || d.Name != owner.Name) {
			continue
		}
		for _, base := range d.Bases {
			bases = append(bases, r.typeIn(owner.file, base))
		}
	}
	return bases
}

func (r *resolver) ownMembers(owner declared, name string) []declared {
	file := owner.file
	if owner.Name == "" { // a struct or an interface without a name
		for i := owner.Body.From; i < owner.Body.To; i = file.Next(i) {
			if file.At(i) == name && (file.StartsLine(i) || file.Is(i-1, ", { ;")) {
				return []declared{variableAt(file, i)}
			}
		}
		return nil
	}
	own := declarationsIn(file, owner.Name, name)
	// Several types in one file can have one name.
	if inside := slices.DeleteFunc(slices.Clone(own), func(d declared) bool { return !owner.Whole.Holds(d.Token) }); len(inside) > 0 {
		own = inside
	}
	promised := file.Language == outline.C && len(own) > 0 && own[0].Bodiless
	switch {
	case own != nil && !promised, file.Language == outline.Python, file.Language == outline.Java:
		return own
	case file.Language == outline.Go:
		return r.inFolder(folderOf(file.Path), outline.Go, owner.Name, name)
	case file.Language == outline.Script && !owner.Reopens:
		return nil
	}
	return append(r.membersElsewhere(owner, name), own...)
}

// membersElsewhere finds what other files add to a type, the nearest first.
func (r *resolver) membersElsewhere(owner declared, name string) []declared {
	const most = 8
	var paths []string
	for _, c := range r.definitionsOf(name) {
		isRelated := outline.LanguageOf(c.Path).Family() == owner.file.Language.Family()
		if c.Owner == owner.Name && isRelated && c.Path != owner.file.Path {
			paths = append(paths, c.Path)
		}
	}
	paths = slices.Compact(paths)
	slices.SortStableFunc(paths, func(a, b string) int { return nearness(b, owner.file.Path) - nearness(a, owner.file.Path) })
	var found []declared
	for _, p := range paths[:min(len(paths), most)] {
		file := r.source(r.ctx, p)
		// In these languages a second declaration is another type, and not more of this one.
		isAnother := r.topLevel(file, owner.Name) != nil && file.Language != outline.Ruby && file.Language != outline.CSharp
		if !isAnother {
			found = append(found, declarationsIn(file, owner.Name, name)...)
		}
	}
	return found
}

// ownerOf is the type that a method belongs to.
func (r *resolver) ownerOf(method declared) (declared, bool) {
	if owner := r.self(method.file, method.Token); len(owner.declarations) > 0 && method.Owner != "" {
		return owner.declarations[0], true
	}
	return declared{}, false
}

// implements reports whether one method stands in for another in a type that
// derives from the other's or, where interfaces go by shape, has all its methods.
func (r *resolver) implements(method, of declared) bool {
	r.steps = maxSteps
	parent, hasParent := r.ownerOf(of)
	child, hasChild := r.ownerOf(method)
	if !hasParent || !hasChild || child.is(parent) {
		return false
	}
	// The block that holds the method may name the trait, in another file than the type.
	blocks := method.file.Around(method.Token)
	if r.derives(child, parent) || r.derives(declared{method.file, blocks[len(blocks)-1]}, parent) {
		return true
	}
	language := of.file.Language
	byShape := language == outline.Go || language == outline.Python || language == outline.Script
	if !parent.Interface || !byShape || child.Interface {
		return false
	}
	// Where the change alters the interface, a method that no longer fits is the one to see.
	_, altered := slices.BinarySearch(r.touchedLines(of.file.Path), of.Line)
	if language == outline.Go && !altered && method.file.Arity(method.Declaration) != of.file.Arity(of.Declaration) {
		return false
	}
	return !slices.ContainsFunc(parent.file.Declarations, func(d outline.Declaration) bool {
		promised := d.Kind == outline.Function && parent.Body.Holds(d.Token)
		return promised && !r.member(meaning{declarations: []declared{child}}, d.Name).known()
	})
}

func (r *resolver) derives(child, parent declared) bool {
	return r.spend() && slices.ContainsFunc(r.basesOf(child), func(base meaning) bool {
		return len(base.declarations) > 0 && (base.declarations[0].is(parent) || r.derives(base.declarations[0], parent))
	})
}

func (d declared) is(other declared) bool {
	return d.Token == other.Token && d.file.Path == other.file.Path
}

// Member finds what a name means on a type that a file declares, which may inherit it.
func (c *Codebase) Member(ctx context.Context, path, owner, name string) (Definition, bool) {
	file := c.source(ctx, c.pathOf(path))
	r := resolver{Codebase: c, ctx: ctx, found: &occurrences{}, steps: maxSteps}
	for i, d := range file.Declarations {
		if d.Name != owner || d.Kind != outline.Type {
			continue
		}
		if found := r.member(meaning{declarations: []declared{{file, &file.Declarations[i]}}}, name); len(found.declarations) > 0 {
			return found.declarations[0].candidate().Definition, true
		}
	}
	return Definition{}, false
}
