package fakegithub

import (
	"fmt"
	"strings"
)

// A changedFile is git's own account of a file. The fake reads it without the
// product's parser, so that a fault there cannot hide.
type changedFile struct {
	path, oldPath, status string
	blob                  string
	patch                 string // from the first "@@" on
	rows                  []row
	additions, deletions  int
}

// A row is a line of a patch. Its numbers are 0 on a side where it is absent.
type row struct {
	text        string
	hunk        int
	left, right int
}

func (r row) line(side string) int {
	if side == "LEFT" {
		return r.left
	}
	return r.right
}

func (r *Repository) diff(from, to string) []changedFile {
	if files, ok := r.diffs[[2]string{from, to}]; ok || from == to {
		return files
	}
	output := r.git("", "diff-tree", "-r", "-M", "-z", "--raw", "--no-abbrev", "-p", from, to)
	listing, patches, _ := strings.Cut(output, "\x00\x00")
	sections := strings.Split("\n"+patches, "\ndiff --git ")[1:]
	statuses := map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed", 'T': "changed"}

	var files []changedFile
	fields := strings.Split(listing, "\x00")
	for len(fields) > 1 {
		about := strings.Fields(fields[0])
		f := changedFile{path: fields[1], status: statuses[about[4][0]], blob: about[3]}
		switch f.status {
		case "renamed":
			fields = fields[1:]
			f.oldPath = f.path
			f.path = fields[1]
		case "removed":
			f.blob = about[2]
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

func (f *changedFile) setPatch(patch string) {
	f.patch = patch
	var hunk, left, right int
	for text := range strings.SplitSeq(patch, "\n") {
		next := row{text: text, hunk: hunk}
		switch text[0] {
		case '@':
			hunk++
			next.hunk = hunk
			ranges := strings.Fields(text)
			_, _ = fmt.Sscanf(ranges[1], "-%d", &left)
			_, _ = fmt.Sscanf(ranges[2], "+%d", &right)
		case ' ':
			next.left = left
			next.right = right
			left++
			right++
		case '-':
			next.left = left
			left++
			f.deletions++
		case '+':
			next.right = right
			right++
			f.additions++
		}
		f.rows = append(f.rows, next)
	}
}

// find returns the index of a line's row, or -1 if it is outside the hunks.
func (f changedFile) find(side string, line int) int {
	for i, r := range f.rows {
		if line > 0 && r.line(side) == line {
			return i
		}
	}
	return -1
}

// hunkThrough returns a row's hunk from its header down to that row.
func (f changedFile) hunkThrough(index int) string {
	var lines []string
	for _, r := range f.rows[:index+1] {
		if r.hunk == f.rows[index].hunk {
			lines = append(lines, r.text)
		}
	}
	return strings.Join(lines, "\n")
}

// carry returns where a line of the old file is in the new, or 0 if it changed.
func (f changedFile) carry(line int) int {
	shift := 0
	for _, r := range f.rows {
		switch {
		case r.left == line:
			return r.right
		case r.left > line:
			return line + shift
		case r.left == 0 && r.right > 0:
			shift++
		case r.left > 0 && r.right == 0:
			shift--
		}
	}
	return line + shift
}

func fileAt(files []changedFile, path string) (changedFile, bool) {
	for _, f := range files {
		if f.path == path {
			return f, true
		}
	}
	return changedFile{}, false
}
