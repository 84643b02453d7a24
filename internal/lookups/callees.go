package lookups

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

const (
	// A definition of more than wholeDefinition lines is shown by its first
	// definitionHead, and where it changed or uses the passage's names.
	wholeDefinition = 45
	definitionHead  = 14
	// followedCallees is how many of a passage's callees have their own looked up.
	followedCallees = 6
)

// How much a definition tells, beside the weight of its name.
const (
	ofFunction = 1.6
	ofOther    = 0.6
	ifGuessed  = 0.7
	ifChanged  = 1.4
	ifLong     = 0.9
	// oneCallOn is the share of a callee's worth that goes to what it calls.
	oneCallOn = 0.4
)

// definitions shows what some leads stand for. Near are the passage's own.
func (g *gathering) definitions(ctx context.Context, p Passage, all, near []*lead) Evidence {
	own := rowsOf([]Passage{p})
	var found Evidence
	for _, l := range all {
		for _, d := range l.sense.Definitions[:min(len(l.sense.Definitions), maxDefinitions)] {
			v := g.view(ctx, d.Path)
			if v == nil || l.defined || d.End > len(v.Lines) {
				continue
			}
			for _, x := range v.definition(d, near) {
				x.worth *= l.weight / math.Sqrt(float64(len(l.sense.Definitions)))
				if l.sense.Guessed {
					x.worth *= ifGuessed
				}
				if cost := own.cost(x.excerpts); cost > 0 {
					x.worth /= sizePenalty(cost)
					found = append(found, x)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b exhibit) int { return cmp.Compare(b.worth, a.worth) })
	return found
}

// sizePenalty makes a long exhibit yield to several short ones of the same worth.
func sizePenalty(tokens int) float64 {
	const usual = 150
	return math.Sqrt(math.Sqrt(max(1, float64(tokens)/usual)))
}

// definition shows one in brief and, for less worth, whole.
func (v *view) definition(d codenav.Definition, near []*lead) []exhibit {
	args := Arguments{Name: d.Name, Why: "the change uses it"}
	x := exhibit{worth: ofOther, line: d.Line}
	end := min(d.End, d.Start+definitionHead-1)
	if d.Kind == outline.Function && !d.Bodiless {
		x.worth = ofFunction
		if d.End-d.Start < wholeDefinition {
			end = d.End
		}
	}
	start := d.Start
	for start > max(1, d.Start-commentLines) && isCommentOrAnnotation(v.Lines[start-2]) {
		start--
	}
	x.excerpts = []Lookup{v.excerpt(DefinitionTool, args, start, end)}
	if d.Kind != outline.Function {
		return []exhibit{x}
	}
	changed := false
	for line := d.Start; line <= d.End; line++ {
		changed = changed || v.touched(line)
		// A few lines of the rest that use the passage's names, and all that changed.
		telling := len(x.excerpts) < maxDefinitions && mentionsAny(v.Lines[line-1], near)
		if line > end && (v.touched(line) || telling) {
			from := max(end+1, line-linesAbove)
			end = min(d.End, line+linesAbove)
			x.excerpts = append(x.excerpts, v.excerpt(DefinitionTool, args, from, end))
		}
	}
	if changed {
		x.worth *= ifChanged
	}
	if d.End-d.Start < wholeDefinition || d.End-d.Start >= longestFunction {
		return []exhibit{x}
	}
	return []exhibit{x, {[]Lookup{v.excerpt(DefinitionTool, args, start, d.End)}, x.worth * ifLong, d.Line}}
}

// mentionsAny reports whether a line has a word from the passage's changed lines.
func mentionsAny(line string, near []*lead) bool {
	for _, word := range codenav.Words(line) {
		if slices.ContainsFunc(near, func(l *lead) bool { return l.word == word && l.weight >= onOneSide }) {
			return true
		}
	}
	return false
}

// leadsInside are the calls that the best of some definitions make.
func leadsInside(definitions Evidence) []*lead {
	all := leads{}
	for _, x := range definitions[:min(len(definitions), followedCallees)] {
		calls := leads{}
		for _, excerpt := range x.excerpts {
			for _, r := range excerpt.rows {
				for _, l := range codeWords(r.Row) {
					l.at.Path = excerpt.Arguments.Path
					if l.called && l.at.Line > 0 && r.Number != x.line {
						calls.add(l)
					}
				}
			}
		}
		for _, l := range calls {
			// A function that makes few calls is mostly what they are.
			l.weight = x.worth * oneCallOn / math.Sqrt(math.Sqrt(float64(len(calls))))
			all.add(*l)
		}
	}
	return all.heaviest()
}
