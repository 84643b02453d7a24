package git

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// Bounds on the search for files that were moved behind git's back, which the
// first screen waits for.
const (
	mostMoves       = 5000   // deleted files, and untracked ones
	mostEditedMoves = 10_000 // deleted files times untracked ones
	largestMove     = 1 << 20
	// leastSimilarity is git's own for a rename.
	leastSimilarity = 0.5
)

// A fileMove pairs a deleted file with an untracked one, by their places in the listing.
type fileMove struct {
	from, to   int
	similarity float64
}

// pairMoves lists a deleted file and an untracked one like it as the rename that
// git will see once both are staged.
func (c *Comparison) pairMoves(ctx context.Context) {
	var deleted, untracked []int
	for i, e := range c.listed {
		if e.Status == model.Deleted && isRegular(e.OldMode) {
			deleted = append(deleted, i)
		} else if e.untracked && e.Status == model.Added && isRegular(e.NewMode) {
			untracked = append(untracked, i)
		}
	}
	if len(deleted) == 0 || max(len(deleted), len(untracked)) > mostMoves {
		return
	}
	untracked = slices.DeleteFunc(untracked, func(i int) bool {
		info, err := os.Lstat(c.repo.onDisk(c.listed[i].Path))
		return err != nil || info.Size() == 0 || info.Size() > largestMove
	})
	paired := map[int]bool{}
	c.rename(c.exactMoves(ctx, deleted, untracked), paired)
	deleted = slices.DeleteFunc(deleted, func(i int) bool { return paired[i] })
	untracked = slices.DeleteFunc(untracked, func(i int) bool { return paired[i] })
	if pairs := len(deleted) * len(untracked); pairs > 0 && pairs <= mostEditedMoves {
		c.rename(c.editedMoves(ctx, deleted, untracked), paired)
	}
	renamed := map[string]bool{}
	for i := range paired {
		renamed[c.listed[i].OldPath] = true
	}
	c.drop(func(e entry) bool { return e.Status == model.Deleted && renamed[e.Path] })
}

func isRegular(mode string) bool { return mode == modeFile || mode == modeExecutable }

// rename takes the most alike first, and of those the ones that kept their names.
func (c *Comparison) rename(moves []fileMove, paired map[int]bool) {
	otherName := func(m fileMove) int {
		if path.Base(c.listed[m.from].Path) == path.Base(c.listed[m.to].Path) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(moves, func(a, b fileMove) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), otherName(a)-otherName(b))
	})
	for _, m := range moves {
		if paired[m.from] || paired[m.to] {
			continue
		}
		paired[m.from] = true
		paired[m.to] = true
		was := c.listed[m.from]
		now := &c.listed[m.to]
		now.Status = model.Renamed
		now.OldPath = was.Path
		now.OldMode = was.OldMode
		now.OldBlob = was.OldBlob
	}
}

func (c *Comparison) exactMoves(ctx context.Context, deleted, untracked []int) []fileMove {
	// mostCopies bounds the pairs that many files of one content make.
	const mostCopies = 100
	byBlob := map[string][]int{}
	for _, i := range deleted {
		if blob := c.listed[i].OldBlob; len(byBlob[blob]) < mostCopies {
			byBlob[blob] = append(byBlob[blob], i)
		}
	}
	files := make([]model.File, len(untracked))
	for n, i := range untracked {
		files[n] = c.listed[i].File
	}
	ids, _ := c.repo.hashWorking(ctx, files) // a file that cannot be read stays added
	var moves []fileMove
	for _, to := range untracked {
		for _, from := range byBlob[ids[c.listed[to].Path]] {
			moves = append(moves, fileMove{from, to, 1})
		}
	}
	return moves
}

func (c *Comparison) editedMoves(ctx context.Context, deleted, untracked []int) []fileMove {
	// The side with more files is read one file at a time.
	few, many := deleted, untracked
	if len(few) > len(many) {
		few, many = many, few
	}
	kept := make([]lineWeights, len(few))
	for n, i := range few {
		kept[n] = c.weigh(ctx, c.listed[i])
	}
	var moves []fileMove
	for _, i := range many {
		weights := c.weigh(ctx, c.listed[i])
		for n, other := range few {
			m := fileMove{other, i, weights.similarity(kept[n])}
			if c.listed[other].untracked {
				m.from, m.to = m.to, m.from
			}
			if m.similarity >= leastSimilarity {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

// lineWeights says how many of a file's bytes each of its lines makes up.
type lineWeights struct {
	byLine map[string]int
	total  int
}

func (c *Comparison) weigh(ctx context.Context, e entry) lineWeights {
	var content []byte // a file that cannot be read is like no other
	if e.untracked {
		content, _ = c.repo.readWorking(e.Path)
	} else {
		content, _ = c.stored(ctx, e.File, model.Left)
	}
	weights := lineWeights{byLine: map[string]int{}}
	if len(content) > largestMove {
		return weights
	}
	for line := range bytes.Lines(content) {
		line = bytes.TrimRight(line, "\r\n")
		weights.byLine[string(line)] += len(line) + 1
		weights.total += len(line) + 1
	}
	return weights
}

// similarity is the share of the larger file that the other has too.
func (w lineWeights) similarity(other lineWeights) float64 {
	larger := float64(max(w.total, other.total, 1))
	if float64(min(w.total, other.total)) < leastSimilarity*larger {
		return 0
	}
	shared := 0
	for line, weight := range w.byLine {
		shared += min(weight, other.byLine[line])
	}
	return float64(shared) / larger
}
