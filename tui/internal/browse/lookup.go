package browse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	partialCaveat = "partial"
	moreCaveat    = "there are more"
	// mostDefinitions is how many are listed before the uses. The rest follow those.
	mostDefinitions = 3
)

// A lineNames is the names on a line, each once, and the one to start with.
type lineNames struct {
	names []codenav.Name
	first int
	// from is the place to ask from.
	from model.Anchor
}

// lookUp opens on the line's likeliest name, from which the user can turn to the others.
func (f *feature) lookUp() {
	read := f.namesAt(0)
	r := f.openResults()
	r.cancel = withCode(f, read, func(line lineNames) {
		switch {
		case !f.w.IsOpen(r.pane):
		case len(line.names) == 0:
			f.w.Close(r.pane)
			f.w.Warn("There is no name of code on this line. " + f.w.Keys.Key("search-repository") + " searches for any text.")
		default:
			r.start(line)
		}
	})
}

// lookUpAt looks up the name at a column of the cursor's line, if there is one.
func (f *feature) lookUpAt(column int) {
	unmoved := f.unmoved()
	withCode(f, f.namesAt(column), func(line lineNames) {
		if len(line.names) > 0 && unmoved() {
			f.openResults().start(line)
		}
	})
}

// namesOn starts with the name at a column, and is empty if none is there. For
// column 0 it starts with the likeliest.
func namesOn(ctx context.Context, code *codenav.Codebase, at model.Anchor, column int) lineNames {
	side := code.On(at.Side)
	all := side.NamesOn(ctx, at.Path, at.Line)
	first := slices.IndexFunc(all, func(n codenav.Name) bool { return column >= n.Column && column < n.Column+len(n.Text) })
	if column == 0 && len(all) > 0 {
		first = likeliest(all, readLine(ctx, side, at))
	}
	if first < 0 {
		return lineNames{}
	}
	line := lineNames{from: model.Anchor{Path: at.Path, Side: at.Side, Line: at.Line}}
	listed := map[string]bool{all[first].Text: true}
	for i, name := range all {
		if i == first {
			line.first = len(line.names)
		} else if listed[name.Text] {
			continue
		}
		listed[name.Text] = true
		line.names = append(line.names, name)
	}
	return line
}

// A sourceLine is a line's text, and the function or type that it defines, if any.
type sourceLine struct{ text, defines string }

func readLine(ctx context.Context, code *codenav.Codebase, at model.Anchor) sourceLine {
	var line sourceLine
	if file := code.Open(ctx, at.Path); file != nil && at.Line <= len(file.Lines) {
		line.text = file.Lines[at.Line-1]
		if i := slices.IndexFunc(file.Symbols, func(s outline.Symbol) bool { return s.Line == at.Line && s.Kind != outline.Value }); i >= 0 {
			line.defines = file.Symbols[i].Name
		}
		return line
	}
	changed, _ := code.Changed(at.Path) // of a patch there are only the hunks
	for _, hunk := range changed.Hunks {
		if i := slices.IndexFunc(hunk.Lines, func(l model.Line) bool { return l.Number(at.Side) == at.Line }); i >= 0 {
			line.text = hunk.Lines[i].Text
		}
	}
	return line
}

// likeliest prefers the name that the line defines, then a call, then a type or
// a constant, and of two alike the longer. A library's names come last.
func likeliest(names []codenav.Name, line sourceLine) int {
	const defined, called, capitalised, external = 3, 2, 1, -1
	rank := func(n codenav.Name) int {
		if n.Text == line.defines {
			return defined
		}
		if n.External {
			return external
		}
		if rest := line.text[min(n.Column-1, len(line.text)):]; strings.HasPrefix(rest, n.Text+"(") {
			return called
		}
		if unicode.IsUpper([]rune(n.Text)[0]) {
			return capitalised
		}
		return 0
	}
	best := slices.MaxFunc(names, func(a, b codenav.Name) int { return cmp.Or(rank(a)-rank(b), len(a.Text)-len(b.Text)) })
	return slices.Index(names, best)
}

func (r *results) start(line lineNames) {
	r.from = line.from
	r.names = line.names
	r.name = line.first
	r.turn(0)
}

// turn goes to another of the line's names.
func (r *results) turn(direction int) {
	r.name = (r.name + direction + len(r.names)) % len(r.names)
	name := r.names[r.name]
	side := r.from.Side
	query := codenav.Query{Name: name.Text, From: codenav.Place{Path: r.from.Path, Line: r.from.Line, Column: name.Column}}
	r.ask(name.Text, func(ctx context.Context, code *codenav.Codebase, progress func(answer)) (answer, error) {
		found, err := code.On(side).Lookup(ctx, query, func(sofar codenav.Result) { progress(lookupAnswer(code, side, sofar)) })
		return lookupAnswer(code, side, found), err
	})
}

func lookupAnswer(code *codenav.Codebase, side model.Side, found codenav.Result) answer {
	var defined, used, doubtful []hit
	for i, d := range found.Definitions {
		h := newHit(code, side, codenav.Place{Path: d.Path, Line: d.Line}, d.Text, definition)
		switch {
		case d.Implements:
			h.kind = implementation
			defined = append(defined, h)
		case found.Definitions[0].Meant && !d.Meant:
			h.kind = namesake
			doubtful = append(doubtful, h)
		case i < mostDefinitions:
			defined = append(defined, h)
		default:
			doubtful = append(doubtful, h)
		}
	}
	outside := 0
	for _, use := range found.Uses {
		switch {
		case use.Namesake:
			doubtful = append(doubtful, newHit(code, side, use.Place, use.Text, namesake))
		case use.Changed:
			used = append(used, newHit(code, side, use.Place, use.Text, touched))
		default:
			used = append(used, newHit(code, side, use.Place, use.Text, untouched))
			outside++
		}
	}
	a := answer{hits: slices.Concat(defined, used, doubtful), caveats: caveats(found.Partial, found.More)}
	a.summary = fmt.Sprintf("%s, %d outside this change", text.Pluralize(len(used), "use"), outside)
	if len(defined) == 0 {
		a.summary = "no definition · " + a.summary
	}
	if side == model.Left {
		a.caveats = append(a.caveats, "in the base")
	}
	a.caveats = append(a.caveats, "by name")
	return a
}

func caveats(partial, more bool) []string {
	var said []string
	if partial {
		said = append(said, partialCaveat)
	}
	if more {
		said = append(said, moreCaveat)
	}
	return said
}
