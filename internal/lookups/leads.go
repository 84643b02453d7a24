package lookups

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxLeads is how many of a passage's words are followed.
const maxLeads = 80

// How much a word matters, by where it stands.
const (
	inContract  = 2.5 // the name of what was removed, or has another signature
	inClaim     = 2.0
	onOneSide   = 1.0 // it came or went
	inEdited    = 1.0 // the name of what was edited
	onBothSides = 0.7
	beside      = 0.5 // on the line next to a change, and less further off
)

// A lead is a word that may lead from a passage to other code.
type lead struct {
	word   string
	weight float64
	// at has no line for a word that is not in the head's rows.
	at codenav.Place
	// defined is set on the name of a symbol that the passage changes.
	defined bool
	// broke is set if that symbol is gone, or has another signature.
	broke bool
	// called is set if a bracket follows the word.
	called bool
	sense  codenav.Sense
}

// leads are those of one passage, by word.
type leads map[string]*lead

// add keeps the weightiest place of each word.
func (all leads) add(l lead) {
	const shortest = 3
	known := all[l.word]
	switch {
	case len(l.word) < shortest, l.word[0] >= '0' && l.word[0] <= '9':
	case known == nil && (isPrimitive(l.word) || codenav.IsKeyword(l.at.Path, l.word)):
	case known == nil:
		all[l.word] = &l
	default:
		if l.at.Line > 0 && (known.at.Line == 0 || l.weight > known.weight) {
			known.at = l.at
		}
		known.weight = max(known.weight, l.weight)
		known.defined = known.defined || l.defined
		known.broke = known.broke || l.broke
		known.called = known.called || l.called
	}
}

// isPrimitive knows the built-in names that are so common that a search for them is time lost.
func isPrimitive(word string) bool {
	const names = " bool boolean byte char double err error float int len long number str string String usize void Some None Err "
	return strings.Contains(names, " "+word+" ")
}

// heaviest lists the leads that are worth following.
func (all leads) heaviest() []*lead {
	sorted := slices.SortedFunc(maps.Values(all), func(a, b *lead) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), len(b.word)-len(a.word), strings.Compare(a.word, b.word))
	})
	return sorted[:min(len(sorted), maxLeads)]
}

func (g *gathering) leadsOf(ctx context.Context, p Passage) []*lead {
	all := leads{}
	wordsBy := map[byte]map[string]bool{Added: {}, Removed: {}}
	for _, r := range p.Rows {
		for _, word := range codeWords(r) {
			if r.Changed() {
				wordsBy[r.Mark][word.word] = true
			}
		}
	}
	claimed := map[string]bool{}
	for _, word := range codenav.Words(p.Claim) {
		claimed[word] = true
	}
	for i, away := range p.distances() {
		for _, l := range codeWords(p.Rows[i]) {
			l.at.Path = p.Path
			l.weight = weightAt(away, wordsBy[Added][l.word] && wordsBy[Removed][l.word])
			if claimed[l.word] {
				l.weight += inClaim * max(l.weight, beside)
			}
			all.add(l)
		}
	}
	for word := range claimed {
		if looksLikeName(word) {
			all.add(lead{word: word, weight: inClaim, at: codenav.Place{Path: p.Path}, called: true})
		}
	}
	for _, symbol := range g.changedSymbols(ctx, p.Path) {
		if p.changes(symbol) {
			l := g.symbolLead(ctx, symbol)
			if claimed[symbol.Name] {
				l.weight += inClaim
			}
			all.add(l)
		}
	}
	return all.heaviest()
}

func weightAt(away int, bothSides bool) float64 {
	const halfway = 8 // rows
	switch {
	case away > 0:
		return beside * halfway / float64(halfway+away)
	case bothSides:
		return onBothSides
	}
	return onOneSide
}

// distances counts the rows from each to the nearest that is in focus: a claim's,
// or else a changed one.
func (p Passage) distances() []int {
	away := make([]int, len(p.Rows))
	since := len(p.Rows)
	step := func(i int) int {
		since++
		inFocus := p.Rows[i].Changed()
		if len(p.About) > 0 {
			inFocus = slices.Contains(p.About, i)
		}
		if inFocus {
			since = 0
		}
		return since
	}
	for i := range p.Rows {
		away[i] = step(i)
	}
	since = len(p.Rows)
	for i := range slices.Backward(p.Rows) {
		away[i] = min(away[i], step(i))
	}
	return away
}

// changes reports whether one of the passage's changed rows lies in a symbol.
func (p Passage) changes(symbol codenav.ChangedSymbol) bool {
	position := 0 // the line on the right at which a removed row stands
	return slices.ContainsFunc(p.Rows, func(r Row) bool {
		line := r.Number
		if r.Side() == model.Right {
			position = line
		} else if symbol.Side() == model.Right {
			line = position
		}
		onItsSide := symbol.Side() == model.Right || r.Mark == Removed
		within := symbol.Start <= line && line <= symbol.End
		return r.Changed() && onItsSide && within
	})
}

// symbolLead follows a changed symbol to its users. A constructor's go by its type.
func (g *gathering) symbolLead(ctx context.Context, symbol codenav.ChangedSymbol) lead {
	const longType = 40 // lines; a class's users are seldom touched by an edit to one method
	l := lead{word: symbol.Name, weight: inEdited, at: symbol.Query().From, defined: true}
	switch {
	case symbol.Edit == codenav.Removed:
		l.weight = inContract
		l.at = codenav.Place{Path: symbol.Path}
	case symbol.Edit == codenav.SignatureChanged:
		l.weight = inContract
	case symbol.Kind == outline.Type && symbol.End-symbol.Start > longType:
		l.weight = beside / 2
	}
	l.broke = l.weight == inContract
	if symbol.Owner == "" || !slices.Contains([]string{"__init__", "constructor", "initialize", "init", "__construct"}, symbol.Name) {
		return l
	}
	l.word = symbol.Owner
	l.at = codenav.Place{Path: symbol.Path}
	if v := g.view(ctx, symbol.Path); v != nil {
		if at := slices.IndexFunc(v.Symbols, func(s outline.Symbol) bool { return s.Name == symbol.Owner }); at >= 0 {
			l.at.Line = v.Symbols[at].Line
		}
	}
	return l
}

// codeWords lists a row's words, less those of comments and of strings that are prose.
func codeWords(r Row) []lead {
	const longest = 500
	isProse := r.Mark == Noted || codenav.IsComment(r.Text)
	if isProse || len(r.Text) > longest || isImport(r.Text) {
		return nil
	}
	code := withoutProse(r.Text)
	var words []lead
	for at, word := range codenav.Words(code) {
		l := lead{word: word, called: strings.HasPrefix(code[at+len(word):], "(")}
		if r.Side() == model.Right {
			l.at = codenav.Place{Line: r.Number, Column: at + 1}
		}
		words = append(words, l)
	}
	return words
}

// withoutProse blanks a line's strings of several words, and cuts off its comment.
func withoutProse(line string) string {
	for at := 0; at < len(line); at++ {
		rest := line[at:]
		if strings.HasPrefix(rest, " // ") || strings.HasPrefix(rest, " # ") {
			return line[:at]
		}
		length := strings.IndexByte(rest[1:], rest[0])
		if length < 0 || (rest[0] != '"' && rest[0] != '\'') {
			continue
		}
		var kept strings.Builder
		for _, part := range strings.Split(rest[1:1+length], " ") {
			if len(part) < length && !looksLikeName(part) {
				part = strings.Repeat(" ", len(part))
			}
			kept.WriteString(" " + part)
		}
		line = line[:at] + kept.String() + rest[1+length:]
		at += length + 1
	}
	return line
}

// looksLikeName reports whether a word is written as in code, and not as in prose.
func looksLikeName(word string) bool {
	return len(word) > 1 && (strings.Contains(word, "_") || word[1:] != strings.ToLower(word[1:]))
}

func isImport(line string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return slices.Contains([]string{"import", "from", "use", "using", "#include", "package"}, first) || strings.Contains(line, "} from ")
}
