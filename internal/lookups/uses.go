package lookups

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// A use is shown with the lines around it or, if that is short, its function.
	linesAbove, linesBelow = 2, 3
	shortFunction          = 12
	// maxUses is how many uses of a passage's names are shown at most, and
	// maxTriedUses how many are read to find those.
	maxUses, maxTriedUses = 40, 120
)

// How much a use tells, beside the weight and the rarity of its name.
const (
	// ofLocal is for a local variable outside its function, where it is a namesake.
	ofLocal    = 0.25
	ofExternal = 0.5
	// nextTo is the share that other names on the lines around it add.
	nextTo = 0.5
	// again is what is left of a name's worth after each use that is shown.
	again = 0.8
	// inCondition favours a use that decides something.
	inCondition = 1.25
	// negligible is the worth below which a use is not shown, whatever the room.
	negligible = 0.06
)

// A use is a line that holds one of a passage's leads.
type use struct {
	lead  *lead
	at    codenav.Place
	worth float64
}

// uses shows where else a passage's names stand: the callers of what it changes,
// and the other users of its state.
func (g *gathering) uses(ctx context.Context, p Passage, all []*lead) Evidence {
	left := g.rankUses(ctx, p, all)
	shown := rowsOf([]Passage{p})
	var found Evidence
	for tried := 0; len(left) > 0 && tried < maxTriedUses && len(found) < maxUses; {
		best := 0
		for i, u := range left {
			if u.worth > left[best].worth {
				best = i
			}
		}
		u := left[best]
		left = slices.Delete(left, best, best+1)
		if u.worth < negligible {
			break
		}
		if u.at.Column > 0 && shown[rowID{u.at.Path, model.Right, u.at.Line}] {
			continue
		}
		tried++
		x, ok := g.showUse(ctx, u)
		if !ok || len(shown.take(x.excerpts[0])) == 0 {
			continue
		}
		found = append(found, x)
		for i, other := range left {
			if other.lead == u.lead && !u.lead.broke {
				left[i].worth *= again
			}
			// Uses in one file tend to be alike.
			if other.lead == u.lead && other.at.Path == u.at.Path {
				left[i].worth *= math.Sqrt(again)
			}
		}
	}
	return found
}

// rankUses weighs each line by the names on it and around it, and by its file.
func (g *gathering) rankUses(ctx context.Context, p Passage, all []*lead) []use {
	type line struct {
		path   string
		number int
	}
	var uses []use
	onLine := map[line][]use{}
	for _, l := range all {
		mentions := g.words.Of(l.word)
		worth := l.worth(mentions)
		var scope outline.Symbol
		if v := g.view(ctx, p.Path); v != nil && l.sense.Local {
			scope, _ = v.Symbols.Enclosing(l.at.Line)
		}
		for _, at := range mentions.Places {
			u := use{l, at, worth}
			if at.Path == p.Path && scope.Start <= at.Line && at.Line <= scope.End {
				u.worth = l.weight * ofExternal
			}
			onLine[line{at.Path, at.Line}] = append(onLine[line{at.Path, at.Line}], u)
			isBuiltIn := l.sense.External && !l.sense.Member && l.called
			if l.defined || (!mentions.Common && !isBuiltIn) {
				uses = append(uses, u)
			}
		}
	}
	for i := range uses {
		u := &uses[i]
		alone := u.worth
		counted := []*lead{u.lead}
		for number := u.at.Line - linesAbove; number <= u.at.Line+linesBelow; number++ {
			for _, other := range onLine[line{u.at.Path, number}] {
				if !slices.Contains(counted, other.lead) {
					counted = append(counted, other.lead)
					u.worth += nextTo * min(other.worth, alone) / float64(len(counted)-1)
				}
			}
		}
		u.worth *= g.nearness(p.Path, u.at.Path)
	}
	const mostRanked = 2000
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(b.worth, a.worth) })
	return uses[:min(len(uses), mostRanked)]
}

// worth is what one mention of a lead tells: the more, the fewer there are.
func (l *lead) worth(mentions codenav.Mentions) float64 {
	const few = 8
	worth := l.weight / math.Sqrt(1+float64(len(mentions.Places))/few)
	isCall := l.called && !l.defined
	switch {
	case l.defined:
		return worth
	case l.sense.Local:
		return worth * ofLocal
	case l.sense.External, isCall: // Others who call the same function are not touched by this call.
		return worth * ofExternal
	}
	return worth
}

func (g *gathering) nearness(from, to string) float64 {
	_, changed := g.Changed(to)
	switch {
	case changed:
		return 1
	case outline.LanguageOf(from).Family() != outline.LanguageOf(to).Family():
		return 0.4
	case path.Dir(from) == path.Dir(to):
		return 0.9
	}
	return 0.8
}

func (g *gathering) showUse(ctx context.Context, u use) (exhibit, bool) {
	v := g.view(ctx, u.at.Path)
	if v == nil || u.at.Line < 1 || u.at.Line > len(v.Lines) {
		return exhibit{}, false
	}
	text := v.Lines[u.at.Line-1]
	// A name alone on its line is in a list, mostly of imports.
	listed := u.at.Column > 0 && strings.Trim(text, " \t\r,") == u.lead.word && outline.LanguageOf(v.Path) != outline.Go
	function, inFunction := v.Symbols.Enclosing(u.at.Line)
	imports := isImport(text) || (listed && !inFunction)
	if imports || !g.words.Refers(ctx, u.lead.word, u.at, u.lead.sense) {
		return exhibit{}, false
	}
	start, end := u.at.Line-linesAbove, u.at.Line+linesBelow
	if inFunction && function.End-function.Start < shortFunction {
		start, end = function.Start, function.End
	} else if inFunction {
		start, end = max(start, function.Start), min(end, function.End)
	}
	x := exhibit{worth: u.worth, line: u.at.Line}
	if first, _, _ := strings.Cut(strings.TrimLeft(text, " \t}"), " "); slices.Contains([]string{"if", "elif", "else", "while", "switch", "match"}, first) {
		x.worth *= inCondition
	}
	// Of a broken contract, the callers that were not brought along tell most.
	if v.touched(u.at.Line) != u.lead.broke {
		x.worth *= ifChanged
	}
	why := "the change uses that name too"
	if u.lead.defined {
		why = "the change alters it"
	}
	x.excerpts = []Lookup{v.excerpt(useOf, Arguments{Name: u.lead.word, Why: why}, start, end)}
	return x, true
}
