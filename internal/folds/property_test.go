package folds_test

import (
	"go/scanner"
	"go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/testkit/trials"
	"github.com/gh-grippy/gh-grippy/model"
)

// A realMove takes lines start up to end out of one of this repository's files.
type realMove struct {
	name       string
	lines      []string
	start, end int
}

func realFiles(t *testing.T, pattern string) tree {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("..", "..", pattern))
	files := tree{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = string(content)
	}
	if len(files) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return files
}

// movesIn lists the functions of some files or, where there is no outline, the whole files.
func movesIn(files tree) []realMove {
	var moves []realMove
	for name, content := range files {
		lines := diff.SplitLines([]byte(content))
		if !outline.Knows(name) {
			moves = append(moves, realMove{name, lines, 0, len(lines)})
		}
		for _, symbol := range outline.Parse(name, lines) {
			start := symbol.Start - 1
			for start > 0 && strings.IndexAny(strings.TrimSpace(lines[start-1]), "@/#") == 0 {
				start--
			}
			if symbol.Kind == outline.Function && symbol.End-symbol.Start >= 4 {
				moves = append(moves, realMove{name, lines, start, symbol.End})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b realMove) int { return strings.Compare(a.name, b.name) })
	return moves
}

func joined(lines ...[]string) string {
	all := slices.Concat(lines...)
	if len(all) == 0 {
		return ""
	}
	return strings.Join(all, "\n") + "\n"
}

// fold moves the lines to a new file, where they arrive as given.
func (m realMove) fold(t *testing.T, arrived []string) (from, to folds.File) {
	before := tree{"a/" + m.name: joined(m.lines)}
	after := tree{"a/" + m.name: joined(m.lines[:m.start], m.lines[m.end:]), "b/" + m.name: joined(arrived)}
	found := find(t, changeOf(before, after), codeOf(before))
	return found["a/"+m.name], found["b/"+m.name]
}

// A planting edits a line of moved code, and says which new lines must be shown.
type planting func(random *rand.Rand, lines []string, at int) (edited []string, mustShow []int)

func editLine(edit func(random *rand.Rand, line string) string) planting {
	return func(random *rand.Rand, lines []string, at int) ([]string, []int) {
		lines[at] = edit(random, lines[at])
		return lines, []int{at}
	}
}

var plantings = map[string]planting{
	"a character changes": editLine(func(random *rand.Rand, line string) string {
		at := len(line) - 1 - random.IntN(len(strings.TrimLeft(line, " \t")))
		return line[:at] + "\x7f" + line[at+1:]
	}),
	"a space comes between two characters": editLine(func(random *rand.Rand, line string) string {
		at := len(line) - random.IntN(len(strings.TrimLeft(line, " \t")))
		return line[:at] + " " + line[at:]
	}),
	"a line is added": func(_ *rand.Rand, lines []string, at int) ([]string, []int) {
		return slices.Insert(lines, at, lines[at]+"planted"), []int{at}
	},
	"a line is lost": func(_ *rand.Rand, lines []string, at int) ([]string, []int) {
		return slices.Delete(lines, at, at+1), nil
	},
	"a line is doubled": func(_ *rand.Rand, lines []string, at int) ([]string, []int) {
		return slices.Insert(lines, at, lines[at]), nil
	},
}

var reindentings = map[string]planting{
	"a line goes deeper": editLine(func(_ *rand.Rand, line string) string { return "    " + line }),
	"a line comes out": editLine(func(_ *rand.Rand, line string) string {
		if shallower := strings.TrimPrefix(strings.TrimPrefix(line, "  "), "\t"); shallower != line {
			return shallower
		}
		return " " + line
	}),
}

func TestAnEditPlantedInARealMoveIsNeverHidden(t *testing.T) {
	for _, pattern := range []string{"lifecycle/*.go", "bench/*.py", ".github/workflows/*.yml", "Makefile"} {
		t.Run(pattern, func(t *testing.T) { plantEdits(t, movesIn(realFiles(t, pattern))) })
	}
}

func plantEdits(t *testing.T, moves []realMove) {
	var lines, toRead int
	for seed := range trials.Count(t, 60) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		move := moves[random.IntN(len(moves))]
		body := move.lines[move.start:move.end]
		isPython := strings.HasSuffix(move.name, ".py")
		isOffside := isPython || !outline.Knows(move.name)
		if seed%2 == 1 && (isPython || !isOffside) {
			body = diff.SplitLines([]byte(indented(joined(body), "    ")))
		}
		_, untouched := move.fold(t, body)
		lines += len(body)
		toRead += untouched.ToRead

		move.plant(t, seed, body, plantings)
		if isOffside {
			move.plant(t, seed, body, reindentings)
		}
	}
	// Hiding nothing would pass all the rest. Re-indented strings are rightly shown.
	if toRead*5 > lines {
		t.Errorf("without an edit, %d of %d moved lines are shown", toRead, lines)
	}
}

func (m realMove) plant(t *testing.T, seed int, body []string, edits map[string]planting) {
	for name, plant := range edits {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		at := random.IntN(len(body))
		if strings.TrimSpace(body[at]) == "" {
			continue
		}
		edited, mustShow := plant(random, slices.Clone(body), at)
		from, to := m.fold(t, edited)
		hidden := from.ToRead+to.ToRead == 0
		for _, index := range mustShow {
			_, folded := to.FoldAt(model.Right, index+1)
			hidden = hidden || folded
		}
		if hidden {
			t.Errorf("seed %d: %s at %s:%d (%q), and it is hidden", seed, name, m.name, m.start+at+1, body[at])
		}
	}
}

// Other code takes the place of what moved, so that the diff interleaves the two.
func TestAFoldedLineIsAtItsOtherEnd(t *testing.T) {
	for _, pattern := range []string{"lifecycle/*.go", "bench/*.py"} {
		moves := movesIn(realFiles(t, pattern))
		checked := 0
		for seed := range trials.Count(t, 100) {
			random := rand.New(rand.NewPCG(uint64(seed), 3))
			move, other := moves[random.IntN(len(moves))], moves[random.IntN(len(moves))]
			arrived := slices.Clone(move.lines[move.start:move.end])
			arrived[random.IntN(len(arrived))] += ";"
			from, to := "a/"+move.name, "b/"+move.name
			before := tree{from: joined(move.lines)}
			after := tree{from: joined(move.lines[:move.start], other.lines[other.start:other.end], move.lines[move.end:]), to: joined(arrived)}
			for path, file := range find(t, changeOf(before, after), codeOf(before)) {
				for _, fold := range file.Folds {
					if fold.Kind != folds.Moved {
						continue
					}
					here, there := before, after
					if fold.Side == model.Right {
						here, there = after, before
					}
					checked++
					if !slices.Equal(here.at(folds.Place{Path: path, Start: fold.Start, End: fold.End}), there.at(fold.Other)) {
						t.Errorf("seed %d: %s has %+v, whose ends differ", seed, path, fold)
					}
				}
			}
		}
		if checked == 0 {
			t.Errorf("nothing moved in %s", pattern)
		}
	}
}

// at gives some lines without their indentation.
func (files tree) at(place folds.Place) []string {
	lines := diff.SplitLines([]byte(files[place.Path]))[place.Start-1 : place.End]
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, " \t")
	}
	return lines
}

// tokensOf is Go's own reading of a file, less the semicolons that it may omit.
func tokensOf(source string) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, scanner.ScanComments)
	var tokens []string
	for {
		_, kind, text := s.Scan()
		switch {
		case kind == token.EOF:
			return tokens
		case kind == token.RBRACE && len(tokens) > 0 && tokens[len(tokens)-1] == ";\n":
			tokens = tokens[:len(tokens)-1]
		case kind == token.COMMENT:
			text = strings.TrimRight(text, " \t")
		}
		tokens = append(tokens, kind.String()+text)
	}
}

func TestSpacingFoldsOnlyWhenGoReadsTheSameTokens(t *testing.T) {
	moves := movesIn(realFiles(t, "internal/post/*.go"))
	var harmless, folded int
	for seed := range trials.Count(t, 1000) {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		move := moves[random.IntN(len(moves))]
		before := joined(move.lines[move.start:move.end])
		at := random.IntN(len(before) - 1)
		after := before[:at] + []string{" ", "\n"}[random.IntN(2)] + before[at:]
		if strings.ContainsAny(before[at:at+1], " \t\n") && random.IntN(2) == 0 {
			after = before[:at] + before[at+1:]
		}
		base := tree{"a.go": before}
		isFolded := find(t, changeOf(base, tree{"a.go": after}), codeOf(base)).ToRead() == 0
		isHarmless := slices.Equal(tokensOf(before), tokensOf(after))
		switch {
		case isFolded && !isHarmless:
			t.Errorf("seed %d: a changed token is hidden near %q", seed, after[max(0, at-20):min(len(after), at+20)])
		case isFolded:
			folded++
		}
		if isHarmless {
			harmless++
		}
	}
	if folded*10 < harmless*9 {
		t.Errorf("only %d of %d harmless changes fold", folded, harmless)
	}
}
