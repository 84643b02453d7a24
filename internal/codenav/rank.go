package codenav

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// How many definitions and uses are followed through their files, for one answer.
const (
	maxFollowedMethods = 200
	maxFollowedUses    = 1000
)

// A question is a Query with what stands at its place.
type question struct {
	resolver
	owner string
	from  *outline.Source
	// token is the name at the place, or -1.
	token int
	// atUse is set when the place is a line that uses the name.
	atUse bool

	arguments int
	called    bool
	fromTest  bool
	// meant is what the code leads to.
	meant meaning
}

func (c *Codebase) newQuestion(ctx context.Context, query Query) *question {
	q := &question{resolver: resolver{Codebase: c, ctx: ctx}, from: c.source(ctx, c.pathOf(query.From.Path)), arguments: -1}
	q.owner, q.name = splitName(query.Name)
	if q.from.Language != outline.Script && q.from.Path != "" {
		q.name = strings.TrimPrefix(q.name, "$")
	}
	q.token = tokenAt(q.from, q.name, query.From)
	q.fromTest = isForTests(q.from, q.token)
	if q.token >= 0 {
		q.arguments, q.called = q.from.Call(q.token)
		q.atUse = query.From.Line > 0 && q.from.DeclaredAt(q.token) == nil
	}
	return q
}

// tokenAt finds a name at a place. Without a column it prefers a call on the
// line, and without a line the file's first.
func tokenAt(file *outline.Source, name string, place Place) int {
	within := outline.Span{To: file.Len()}
	if place.Line > 0 {
		within = file.OnLine(place.Line)
	}
	best := -1
	bestIsCall := false
	for i := within.From; i < within.To; i++ {
		if file.At(i) != name {
			continue
		}
		if column := file.Column(i); column <= place.Column && place.Column < column+len(name) {
			return i
		}
		if _, isCall := file.Call(i); best < 0 || (isCall && !bestIsCall) {
			best = i
			bestIsCall = isCall
		}
	}
	return best
}

// draft is an answer that is quick to make, while the search goes on.
func (q *question) draft(found *occurrences) Result {
	result := Result{Definitions: definitionsOf(q.order(found, 0)), More: found.more}
	for _, use := range found.uses {
		result.Uses = append(result.Uses, use.Use)
	}
	return q.tidy(result)
}

func (q *question) answer(found *occurrences, searches int) Result {
	ranked := q.rank(found, searches)
	result := Result{Definitions: definitionsOf(ranked), More: found.more, Partial: found.partial}
	q.searches = 0
	related := map[Place]bool{}
	canFollow := len(ranked) > 0 && q.from.Path != ""
	for n, use := range found.uses {
		use.Namesake = q.isForeign(use.Path)
		if !use.Namesake && n < maxFollowedUses && canFollow {
			meant := q.resolve(q.source(q.ctx, use.Path), use.token)
			wanted := q.declared(ranked[0])
			use.Meant = slices.ContainsFunc(meant.declarations, wanted.is)
			use.Namesake = q.isAnother(meant, wanted, related)
		}
		result.Uses = append(result.Uses, use.Use)
	}
	return q.tidy(result)
}

// tidy orders the uses, and takes from them a variable that turned out to be the definition.
func (q *question) tidy(result Result) Result {
	result.Uses = slices.DeleteFunc(result.Uses, func(use Use) bool {
		return use.Path == q.from.Path && slices.ContainsFunc(result.Definitions, func(d Definition) bool {
			return d.Path == use.Path && d.Line == use.Line
		})
	})
	distances := map[string]int{}
	for _, use := range result.Uses {
		if _, known := distances[use.Path]; !known {
			distances[use.Path] = q.distanceTo(use.Path)
		}
	}
	slices.SortStableFunc(result.Uses, func(a, b Use) int {
		return cmp.Or(
			falseFirst(a.Changed, b.Changed), falseFirst(a.Namesake, b.Namesake),
			distances[a.Path]-distances[b.Path], strings.Compare(a.Path, b.Path),
		)
	})
	return result
}

// distanceTo is least for the file that was asked from, and greatest for tests.
func (q *question) distanceTo(path string) int {
	const far = 1000
	switch {
	case path == q.from.Path:
		return -far
	case isTestPath(path):
		return far - nearness(path, q.from.Path)
	}
	return -nearness(path, q.from.Path)
}

func (q *question) isForeign(path string) bool {
	return q.from.Language != outline.Unknown && outline.LanguageOf(path).Family() != q.from.Language.Family()
}

// isAnother reports whether a use leads away from a definition. A call
// through an interface may reach its implementation, and is no namesake.
func (q *question) isAnother(meant meaning, wanted declared, related map[Place]bool) bool {
	if len(meant.declarations) == 0 {
		return meant.known()
	}
	return !slices.ContainsFunc(meant.declarations, func(d declared) bool {
		place := Place{d.file.Path, d.Line, d.Column}
		if _, known := related[place]; !known {
			isLocal := d.Local || wanted.Local
			isVariant := d.Owner == wanted.Owner && !isLocal && sharesNamespace(d.file, wanted.file)
			isConstructor := d.Name == d.Owner || wanted.Name == wanted.Owner
			isSame := d.is(wanted) || isVariant || isConstructor
			related[place] = isSame || q.implements(d, wanted) || q.implements(wanted, d)
		}
		return related[place]
	})
}

// sharesNamespace reports whether the same name in two files is one thing, as a
// prototype and its function are, or the versions for two systems.
func sharesNamespace(a, b *outline.Source) bool {
	samePackage := a.Language == outline.Go && folderOf(a.Path) == folderOf(b.Path)
	return a.Path == b.Path || a.Language == outline.C || samePackage
}

func (q *question) declared(c candidate) declared {
	if file := q.source(q.ctx, c.Path); c.token < file.Len() {
		return variableAt(file, c.token)
	}
	// It has changed on disk, or the lookup was cancelled.
	return declared{&outline.Source{Path: c.Path}, &outline.Declaration{Token: c.token}}
}

// rank is order, with a method's implementations after it.
func (q *question) rank(found *occurrences, searches int) []candidate {
	if len(found.definitions) < 2 {
		searches = 0
	}
	ranked := q.order(found, searches)
	if len(ranked) < 2 || ranked[0].Owner == "" || ranked[0].Kind != outline.Function {
		return ranked
	}
	first := q.declared(ranked[0])
	for i := 1; i < min(len(ranked), maxFollowedMethods); i++ {
		c := &ranked[i]
		isMethod := c.Owner != "" && c.Kind == outline.Function
		if isMethod && !c.Meant && !q.isForeign(c.Path) {
			c.Implements = q.implements(q.declared(*c), first)
		}
	}
	slices.SortStableFunc(ranked[1:], func(a, b candidate) int {
		return falseFirst(!a.Meant && !a.Implements, !b.Meant && !b.Implements)
	})
	return ranked
}

// order puts the likeliest definition first. A use in the product never gets a
// test's definition by name alone.
func (q *question) order(found *occurrences, searches int) []candidate {
	q.found = found
	q.searches = searches
	if q.token >= 0 {
		q.meant = q.resolve(q.from, q.token)
	}
	var ranked []candidate
	for _, d := range q.meant.declarations {
		c := d.candidate()
		isStandIn := c.forTests && !q.fromTest && !mentionsModule(q.from, c.Path)
		if !isStandIn && !slices.ContainsFunc(ranked, c.is) {
			c.Meant = true
			ranked = append(ranked, c)
		}
	}
	meant := len(ranked)
	for _, c := range found.definitions {
		isStandIn := c.forTests && q.atUse && !q.fromTest
		if !isStandIn && !slices.ContainsFunc(ranked[:meant], c.is) {
			ranked = append(ranked, c)
		}
	}
	scores := make(map[Place]int, len(ranked))
	placeOf := func(c candidate) Place { return Place{c.Path, c.Line, c.Column} }
	signs := q.signs()
	for _, c := range ranked {
		scores[placeOf(c)] = signs.score(c)
	}
	slices.SortStableFunc(ranked, func(a, b candidate) int { return scores[placeOf(b)] - scores[placeOf(a)] })
	return ranked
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
