package lookups

import (
	"cmp"
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxSearchedWords keeps one search's expression within what git accepts.
const maxSearchedWords = 1200

// A Passage is some rows of one file that a model is to judge.
type Passage struct {
	Path string
	Rows []Row
	// Claim, if any, is what was said about the rows whose indexes are About.
	Claim string
	About []int
}

// Evidence is the other code that bears on a passage, the most telling first.
type Evidence []exhibit

// An exhibit is one definition or use. Its excerpts are shown together or not at all.
type exhibit struct {
	excerpts []Lookup
	worth    float64
	// line is where the name stands.
	line int
}

// A gathering is one call of Gather.
type gathering struct {
	*Code
	symbols map[string][]codenav.ChangedSymbol
}

// Gather finds the evidence for each passage: what it calls, what that calls in
// turn, and where else its names are used. However many the passages, that takes
// two searches of the repository.
func (c *Code) Gather(ctx context.Context, passages []Passage) []Evidence {
	g := &gathering{Code: c, symbols: map[string][]codenav.ChangedSymbol{}}
	var paths []string
	near := make([][]*lead, len(passages))
	for i, p := range passages {
		paths = append(paths, p.Path)
		near[i] = g.leadsOf(ctx, p)
	}
	g.follow(ctx, near, paths)

	all := make([]Evidence, len(passages))
	far := make([][]*lead, len(passages))
	for i, p := range passages {
		definitions := g.definitions(ctx, p, near[i], near[i])
		far[i] = leadsInside(definitions)
		all[i] = append(definitions, g.uses(ctx, p, near[i])...)
	}
	g.follow(ctx, far, paths)
	for i, p := range passages {
		all[i] = append(all[i], g.definitions(ctx, p, far[i], near[i])...)
		slices.SortStableFunc(all[i], func(a, b exhibit) int { return cmp.Compare(b.worth, a.worth) })
	}
	return all
}

// follow searches for some passages' leads, and learns what each stands for.
func (g *gathering) follow(ctx context.Context, byPassage [][]*lead, paths []string) {
	all := slices.Concat(byPassage...)
	heaviest := slices.SortedStableFunc(slices.Values(all), func(a, b *lead) int { return cmp.Compare(b.weight, a.weight) })
	var words []string
	for _, l := range heaviest {
		if len(words) < maxSearchedWords && !slices.Contains(words, l.word) {
			words = append(words, l.word)
		}
	}
	g.words.Add(ctx, words, paths)
	for _, l := range all {
		l.sense = g.words.Sense(ctx, l.word, l.at)
	}
}

func (g *gathering) changedSymbols(ctx context.Context, path string) []codenav.ChangedSymbol {
	if _, known := g.symbols[path]; !known {
		g.symbols[path] = g.ChangedSymbolsIn(ctx, path)
	}
	return g.symbols[path]
}

// Within is how much of the evidence's worth lies in a passage, which says how
// much is gained by reading the two together.
func (e Evidence) Within(p Passage) float64 {
	var sum float64
	for _, x := range e {
		holds := func(r Row) bool { return r.Side() == model.Right && r.Number == x.line }
		if x.excerpts[0].Arguments.Path == p.Path && slices.ContainsFunc(p.Rows, holds) {
			sum += x.worth
		}
	}
	return sum
}

// Choose fills a room, in tokens, with the best of the evidence for some passages
// that share a prompt. Each gets its own that the prompt will show, be it in
// another passage.
func Choose(passages []Passage, evidence []Evidence, room int) [][]Lookup {
	type choice struct {
		exhibit
		passage int
	}
	var choices []choice
	for i, e := range evidence {
		for rank, x := range e {
			// So that every passage gets its best before any gets its twentieth.
			x.worth /= 1 + float64(rank)/20
			choices = append(choices, choice{x, i})
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.worth, a.worth) })
	shown := rowsOf(passages)
	chosen := make([][]Lookup, len(evidence))
	for _, c := range choices {
		cost := shown.cost(c.excerpts)
		if cost > room {
			continue
		}
		room -= cost
		for _, l := range c.excerpts {
			shown.take(l)
		}
		chosen[c.passage] = append(chosen[c.passage], c.excerpts...)
	}
	return chosen
}

// Fit keeps those of some lookups that fit in a room, beside a passage.
func Fit(all []Lookup, beside Passage, room int) []Lookup {
	shown := rowsOf([]Passage{beside})
	return slices.DeleteFunc(slices.Clone(all), func(l Lookup) bool {
		cost := shown.cost([]Lookup{l})
		if l.Lines == 0 {
			cost = Tokens(l.Text)
		}
		if cost > room {
			return true
		}
		room -= cost
		shown.take(l)
		return false
	})
}

// Without leaves out the evidence that some lookups show already.
func (e Evidence) Without(known []Lookup) Evidence {
	shown := rowSet{}
	for _, l := range known {
		shown.take(l)
	}
	return slices.DeleteFunc(slices.Clone(e), func(x exhibit) bool { return shown.cost(x.excerpts) == 0 })
}
