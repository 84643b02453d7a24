package lifecycle_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

var histories = flag.Int("histories", 100, "how many random edit histories to try")

// A statement keeps its identity through edits, which gives the test the truth.
type statement struct {
	id   int
	text string
}

type function struct {
	id, file int
	lines    []statement
}

// A program is source files that a random author keeps changing.
type program struct {
	random    *rand.Rand
	lastID    int
	files     []string
	functions []*function
	indent    string
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func (p *program) name() string {
	name := pick(p.random, "load", "save", "send", "parse", "check", "merge")
	for range 2 {
		name += pick(p.random, "Order", "User", "Card", "Tax", "Item", "Cart", "Fee", "Note")
	}
	p.lastID++
	return fmt.Sprint(name, p.lastID)
}

func (p *program) statement(text string) statement {
	p.lastID++
	return statement{p.lastID, text}
}

// block is one line like no other, or an error check like every other.
func (p *program) block() []statement {
	if p.random.IntN(3) == 0 {
		return []statement{p.statement("if err != nil {"), p.statement("\treturn err"), p.statement("}")}
	}
	return []statement{p.statement(fmt.Sprintf("%s, err := %s(ctx, %s)", p.name(), p.name(), p.name()))}
}

func (p *program) addFunction() {
	f := &function{id: p.lastID, file: p.random.IntN(len(p.files)), lines: []statement{p.statement("func " + p.name() + "() error {")}}
	for range 2 + p.random.IntN(5) {
		f.lines = append(f.lines, p.block()...)
	}
	f.lines = append(f.lines, p.statement("return nil"), p.statement("}"))
	p.functions = slices.Insert(p.functions, p.random.IntN(len(p.functions)+1), f)
}

func (p *program) edit() {
	i := p.random.IntN(len(p.functions))
	f := p.functions[i]
	line := 1 + p.random.IntN(len(f.lines)-2)
	unique := strings.Contains(f.lines[line].text, ":=")
	switch op := p.random.IntN(9); {
	case op == 0:
		p.addFunction()
	case op == 1 && len(p.functions) > 2:
		p.functions = slices.Delete(p.functions, i, i+1)
	case op == 2 || op == 3:
		p.functions, f.file = slices.Delete(p.functions, i, i+1), p.random.IntN(len(p.files))
		p.functions = slices.Insert(p.functions, p.random.IntN(len(p.functions)+1), f)
	case op == 4:
		p.files[f.file] = p.name() + ".go"
	case op == 5:
		p.indent = pick(p.random, "\t", "  ", "    ")
	case op == 6 && unique:
		f.lines = slices.Delete(f.lines, line, line+1)
	case op == 7 && unique:
		f.lines[line].text = strings.TrimSuffix(f.lines[line].text, ")") + ", " + p.name() + ")"
	case unique:
		f.lines = slices.Insert(f.lines, line, p.block()...)
	}
}

// A spot is a statement where it stands in one version of the program.
type spot struct {
	statement
	function int
	path     string
	line     int
}

func (p *program) render() (lifecycle.Snapshot, []spot) {
	files := tree{}
	var spots []spot
	for _, f := range p.functions {
		path := p.files[f.file]
		if files[path] == "" {
			files[path] = "package shop\n"
		}
		files[path] += "\n"
		for i, s := range f.lines {
			if i > 0 && i < len(f.lines)-1 {
				files[path] += p.indent
			}
			files[path] += s.text + "\n"
			spots = append(spots, spot{s, f.id, path, strings.Count(files[path], "\n")})
		}
	}
	return snapshot(nil, files), spots
}

func findSpot(spots []spot, is func(spot) bool) (spot, bool) {
	if i := slices.IndexFunc(spots, is); i >= 0 {
		return spots[i], true
	}
	return spot{}, false
}

// A tally counts what became of findings, one for each finding in each round.
type tally struct{ followed, exact, unplaced, closed int }

func TestRandomHistoriesLoseNothingMisplaceNothingAndCloseNothingFalsely(t *testing.T) {
	var total tally
	for seed := range uint64(*histories) {
		runHistory(t, seed, &total)
	}
	t.Logf("%d histories: %+v", *histories, total)
	if total.closed == 0 || total.exact < total.followed/2 {
		t.Errorf("the histories exercise too little: %+v", total)
	}
}

func runHistory(t *testing.T, seed uint64, total *tally) {
	p := &program{random: rand.New(rand.NewPCG(seed, 0)), files: []string{"a.go", "b.go", "c.go"}, indent: "\t"}
	for range 6 {
		p.addFunction()
	}
	first, written := p.render()
	kept := []lifecycle.Snapshot{first}
	var findings []model.Finding
	var origins []spot
	for range 8 {
		at := pick(p.random, written...)
		findings, origins = append(findings, remark(t, first, at.path, model.Right, 0, at.line)), append(origins, at)
	}
	for round := 2; round <= 5; round++ {
		for range 1 + p.random.IntN(3) {
			p.edit()
		}
		now, spots := p.render()
		if seed%4 == 0 {
			kept = nil // as on another machine, after a force-push
		}
		tracker := tracker(now, kept...)
		for i, f := range findings {
			f = tracker.Follow(f)
			// A model that calls everything fixed, and quotes old or imagined code.
			quote := pick(p.random, "", "mutex.Lock()", origins[i].text, "return nil")
			f = tracker.Recheck(f, lifecycle.Recheck{Fixed: true, Quote: quote})
			findings[i] = lifecycle.Classify(f, round)
			if fault := judgeOutcome(findings[i], origins[i], written, spots, len(kept) > 0, total); fault != "" {
				t.Errorf("seed %d, round %d, %+v: %s; it is %s at %s:%d %q", seed, round, origins[i], fault,
					findings[i].Status, f.Anchor.Path, f.Anchor.Line, f.Anchor.Text)
				return
			}
		}
		kept = append(kept, now)
	}
}

// judgeOutcome says what is wrong with a finding, given the truth.
func judgeOutcome(f model.Finding, origin spot, written, spots []spot, withHistory bool, total *tally) string {
	total.followed++
	truth, exists := findSpot(spots, func(s spot) bool { return s.id == origin.id })
	switch {
	case f.Status == model.Addressed:
		return "addressed without evidence"
	case f.Status == model.Obsolete && exists:
		return "obsolete while its line exists"
	case f.Status == model.Obsolete:
		total.closed++
	}
	if f.Placement == model.Outdated {
		if len(f.Anchor.Text) == 0 {
			return "its old code is lost"
		}
		if !exists {
			return ""
		}
		total.unplaced++
		if withHistory && truth.text == origin.text && strings.Contains(origin.text, ":=") {
			return "outdated while its line is there and unique"
		}
		return ""
	}
	at, _ := findSpot(spots, func(s spot) bool { return s.path == f.Anchor.Path && s.line == f.Anchor.Line })
	_, old := findSpot(written, func(s spot) bool { return s.id == at.id })
	switch {
	case at.id == origin.id:
		total.exact++
	case at.function == origin.function && at.text == origin.text: // one of a function's identical lines
	case at.function == origin.function && !exists && !old: // what replaced it
	default:
		return "on unrelated code"
	}
	return ""
}
