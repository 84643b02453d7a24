package lifecycle

import (
	"iter"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// verbatim pairs each finding with the first known one from the same source in
// the same words and place, or with -1. That settles most of a linter's report.
func verbatim(found, known []model.Finding) []int {
	type key struct {
		source                 model.Source
		origin, rule, headline string
		path                   string
		side                   model.Side
		start, line            int
		outdated               bool
	}
	keyOf := func(f *model.Finding) key {
		a := f.Anchor
		said := f.Category + " " + f.Headline()
		if f.Source == model.FromModel { // which may give two problems one title
			said += "\n" + f.Body
		}
		return key{f.Source, f.Origin, f.Rule, said, a.Path, a.Side, a.StartLine, a.Line, f.Placement == model.Outdated}
	}
	first := make(map[key]int, len(known))
	for k := len(known) - 1; k >= 0; k-- {
		first[keyOf(&known[k])] = k
	}
	matches := slices.Repeat([]int{-1}, len(found))
	for i := range found {
		if k, ok := first[keyOf(&found[i])]; ok && !otherSecret(found[i], known[k]) {
			matches[i] = k
		}
	}
	return matches
}

// maxCompared bounds the known findings that one new one is compared with.
const maxCompared = 100

// nearPairs yields the indexes of each unmatched finding with the known ones
// that may be near it.
func nearPairs(found, known []model.Finding, matches []int) iter.Seq2[int, int] {
	type lineRange struct{ index, start, line int } // line is 0 for anywhere in the file
	byPath := map[string][]lineRange{}
	for k := range known {
		r := lineRange{k, known[k].Anchor.StartLine, known[k].Anchor.Line}
		if known[k].Placement == model.Outdated {
			r.line = 0
		}
		byPath[known[k].Anchor.Path] = append(byPath[known[k].Anchor.Path], r)
	}
	return func(yield func(int, int) bool) {
		for i := range found {
			if matches[i] >= 0 {
				continue
			}
			a := &found[i].Anchor
			var placed, unplaced []int
			for _, r := range byPath[a.Path] {
				if r.line == 0 || a.Line == 0 || found[i].Placement == model.Outdated {
					unplaced = appendUpTo(unplaced, r.index)
				} else if max(a.StartLine-r.line, r.start-a.Line) <= closeLines {
					placed = appendUpTo(placed, r.index)
				}
			}
			for _, k := range append(placed, unplaced...) {
				if !yield(i, k) {
					return
				}
			}
		}
	}
}

func appendUpTo(list []int, item int) []int {
	if len(list) == maxCompared {
		return list
	}
	return append(list, item)
}
