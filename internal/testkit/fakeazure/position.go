package fakeazure

import (
	"cmp"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
)

// A Place is whole lines, or with no Line a whole file.
type Place struct {
	Path            string
	Left            bool
	StartLine, Line int
}

// A position counts lines and UTF-16 units from 1.
type position struct {
	Line   int `json:"line"`
	Offset int `json:"offset"`
}

type threadContext struct {
	FilePath       string    `json:"filePath"`
	LeftFileStart  *position `json:"leftFileStart,omitempty"`
	LeftFileEnd    *position `json:"leftFileEnd,omitempty"`
	RightFileStart *position `json:"rightFileStart,omitempty"`
	RightFileEnd   *position `json:"rightFileEnd,omitempty"`
}

type changeContext struct {
	ChangeTrackingID int
	IterationContext struct{ FirstComparingIteration, SecondComparingIteration int }
}

func (it iteration) commitOn(left bool) string {
	if left {
		return it.common
	}
	return it.source
}

func (t threadContext) span() (start, end *position) {
	return cmp.Or(t.RightFileStart, t.LeftFileStart), cmp.Or(t.RightFileEnd, t.LeftFileEnd)
}

func spanning(at Place, start, end position) *threadContext {
	if at.Left {
		return &threadContext{FilePath: "/" + at.Path, LeftFileStart: &start, LeftFileEnd: &end}
	}
	return &threadContext{FilePath: "/" + at.Path, RightFileStart: &start, RightFileEnd: &end}
}

// endOf is just past a place's last character, or 0 if it has no such line.
func (pr *PullRequest) endOf(at Place, number int) int {
	git := pr.Repository.git
	if f, _ := barerepo.FileAt(pr.files(number), at.Path); at.Left {
		at.Path = cmp.Or(f.OldPath, at.Path)
	}
	content, exists := git.Blob(git.Tree(pr.iterations[number-1].commitOn(at.Left))[at.Path].ID)
	lines := strings.Split(strings.TrimSuffix(strings.TrimPrefix(content, "\ufeff"), "\n"), "\n")
	if !exists || at.Line < 1 || at.Line > len(lines) {
		return 0
	}
	return length(strings.TrimSuffix(lines[at.Line-1], "\r")) + 1
}

func (pr *PullRequest) contextAt(at Place) *threadContext {
	switch {
	case at.Path == "":
		return nil
	case at.Line == 0:
		return &threadContext{FilePath: "/" + at.Path}
	}
	return spanning(at, position{cmp.Or(at.StartLine, at.Line), 1}, position{at.Line, pr.endOf(at, len(pr.iterations))})
}

// checkPlace fails the test for what the service accepts, and then shows wrongly or not at all.
func (c *call) checkPlace(given threadContext, change changeContext) Place {
	path, rooted := strings.CutPrefix(given.FilePath, "/")
	at := Place{Path: path, Left: given.LeftFileStart != nil}
	start, end := given.span()
	number := change.IterationContext.SecondComparingIteration
	c.forbid(!rooted, "the thread on %s is orphaned, since its path has no leading slash", path)
	c.forbid((start == nil) != (end == nil), "the thread on %s has only one end, which breaks the page", path)
	c.forbid(at.Left && given.RightFileStart != nil, "the thread on %s is on both sides", path)
	c.forbid(change.IterationContext.FirstComparingIteration != number, "the thread on %s is not against the base", path)
	if number < 1 || number > len(c.pr.iterations) {
		c.forbid(true, "the thread on %s names no iteration", path)
		return at
	}
	_, changed := barerepo.FileAt(c.pr.files(number), path)
	c.forbid(!changed || change.ChangeTrackingID != c.pr.trackingIDs[path], "the thread on %s lacks that file's changeTrackingId", path)
	if start == nil || end == nil {
		return at
	}
	at.Line = end.Line
	if start.Line != end.Line {
		at.StartLine = start.Line
	}
	wholeLines := start.Offset == 1 && end.Offset == c.pr.endOf(at, number)
	c.forbid(!wholeLines || start.Line > end.Line, "the thread on %s spans %v to %v, so a suggestion would not replace whole lines", path, *start, *end)
	return at
}

// track follows a thread to an iteration, if one is asked for. A span whose lines
// changed shrinks to nothing.
func (pr *PullRequest) track(t *Thread, number int) (*threadContext, object) {
	change := object{
		"changeTrackingId": pr.trackingIDs[t.Place.Path],
		"iterationContext": object{"firstComparingIteration": t.iteration, "secondComparingIteration": t.iteration},
	}
	start, end := t.context.span()
	known := t.iteration > 0 && number <= len(pr.iterations)
	if !known || number <= t.iteration || end == nil {
		return t.context, change
	}
	side := map[bool]string{true: "Left", false: "Right"}[t.Place.Left]
	change["trackingCriteria"] = object{
		"firstComparingIteration": number, "secondComparingIteration": number, "origFilePath": t.context.FilePath,
		"orig" + side + "FileStart": start, "orig" + side + "FileEnd": end,
	}
	at := t.Place
	for _, f := range pr.Repository.git.Diff(pr.iterations[t.iteration-1].commitOn(at.Left), pr.iterations[number-1].commitOn(at.Left)) {
		if cmp.Or(f.OldPath, f.Path) == at.Path {
			at.Path = f.Path
			first, last := f.Carry(start.Line), f.Carry(end.Line)
			if first == 0 || last == 0 {
				return spanning(at, *start, *start), change
			}
			return spanning(at, position{first, start.Offset}, position{last, end.Offset}), change
		}
	}
	return t.context, change
}
