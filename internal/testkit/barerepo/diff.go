package barerepo

import (
	"fmt"
	"strings"
)

// A ChangedFile is git's own account of a file. It is read without the
// product's parser, so that a fault there cannot hide.
type ChangedFile struct {
	Path, OldPath string
	// Status is added, removed, modified, renamed or changed (in type).
	Status               string
	Blob                 string
	Patch                string // from the first "@@" on
	Rows                 []Row
	Additions, Deletions int
}

// A Row is a line of a patch. Its numbers are 0 on a side where it is absent.
type Row struct {
	Text        string
	Hunk        int
	Left, Right int
}

func (r Row) line(side string) int {
	if side == "LEFT" {
		return r.Left
	}
	return r.Right
}

// Diff takes two commits' ids, and finds renames.
func (r *Repo) Diff(from, to string) []ChangedFile {
	if files, ok := r.diffs[[2]string{from, to}]; ok || from == to {
		return files
	}
	output := r.Git("", "diff-tree", "-r", "-M", "-z", "--raw", "--no-abbrev", "-p", from, to)
	listing, patches, _ := strings.Cut(output, "\x00\x00")
	sections := strings.Split("\n"+patches, "\ndiff --git ")[1:]
	statuses := map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed", 'T': "changed"}

	var files []ChangedFile
	fields := strings.Split(listing, "\x00")
	for len(fields) > 1 {
		about := strings.Fields(fields[0])
		f := ChangedFile{Path: fields[1], Status: statuses[about[4][0]], Blob: about[3]}
		switch f.Status {
		case "renamed":
			fields = fields[1:]
			f.OldPath = f.Path
			f.Path = fields[1]
		case "removed":
			f.Blob = about[2]
		case "changed": // git prints a deletion and then an addition
			sections = sections[1:]
		}
		if _, hunks, ok := strings.Cut(sections[0], "\n@@ "); ok {
			f.setPatch("@@ " + strings.TrimSuffix(hunks, "\n"))
		}
		files = append(files, f)
		fields = fields[2:]
		sections = sections[1:]
	}
	r.diffs[[2]string{from, to}] = files
	return files
}

func (f *ChangedFile) setPatch(patch string) {
	f.Patch = patch
	var hunk, left, right int
	for text := range strings.SplitSeq(patch, "\n") {
		next := Row{Text: text, Hunk: hunk}
		switch text[0] {
		case '@':
			hunk++
			next.Hunk = hunk
			ranges := strings.Fields(text)
			_, _ = fmt.Sscanf(ranges[1], "-%d", &left)
			_, _ = fmt.Sscanf(ranges[2], "+%d", &right)
		case ' ':
			next.Left = left
			next.Right = right
			left++
			right++
		case '-':
			next.Left = left
			left++
			f.Deletions++
		case '+':
			next.Right = right
			right++
			f.Additions++
		}
		f.Rows = append(f.Rows, next)
	}
}

// Find returns the index of a line's row, or -1 if it is outside the hunks.
func (f ChangedFile) Find(side string, line int) int {
	for i, r := range f.Rows {
		if line > 0 && r.line(side) == line {
			return i
		}
	}
	return -1
}

// HunkThrough returns a row's hunk from its header down to that row.
func (f ChangedFile) HunkThrough(index int) string {
	var lines []string
	for _, r := range f.Rows[:index+1] {
		if r.Hunk == f.Rows[index].Hunk {
			lines = append(lines, r.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// Carry returns where a line of the old file is in the new, or 0 if it changed.
func (f ChangedFile) Carry(line int) int {
	shift := 0
	for _, r := range f.Rows {
		switch {
		case r.Left == line:
			return r.Right
		case r.Left > line:
			return line + shift
		case r.Left == 0 && r.Right > 0:
			shift++
		case r.Left > 0 && r.Right == 0:
			shift--
		}
	}
	return line + shift
}

// FileAt finds a file by its new path.
func FileAt(files []ChangedFile, path string) (ChangedFile, bool) {
	for _, f := range files {
		if f.Path == path {
			return f, true
		}
	}
	return ChangedFile{}, false
}
