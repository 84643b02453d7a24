package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"
)

// A Side is one half of a diff, named as GitHub names it.
type Side string

// The two sides.
const (
	Left  Side = "LEFT"
	Right Side = "RIGHT"
)

// A FileStatus says what a change did to a file.
type FileStatus string

// The file statuses.
const (
	Added       FileStatus = "added"
	Deleted     FileStatus = "deleted"
	Modified    FileStatus = "modified"
	Renamed     FileStatus = "renamed"
	Copied      FileStatus = "copied"
	TypeChanged FileStatus = "typechange"
)

// A Change is the difference between two states of a repository.
type Change struct {
	// Base and Head are commit ids, or empty where there is none, as in a
	// patch. Uncommitted work has the Head of the commit beneath it.
	Base, Head string
	Files      []File
}

// Key identifies the change by its commits and content, so that two states of
// a working tree differ although they share a Head. It needs the hunks loaded.
func (c Change) Key() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%s\x00%s\x00", c.Base, c.Head)
	for _, f := range c.Files {
		fmt.Fprintf(sum, "%s\x00%s\x00%s\x00%s\x00%s\x00", f.Path, f.OldPath, f.Status, f.OldBlob, f.NewBlob)
		if f.NewBlob != "" {
			continue
		}
		for _, h := range f.Hunks {
			for _, l := range h.Lines {
				fmt.Fprintf(sum, "%d %d %s\n", l.Old, l.New, l.Text)
			}
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// File finds a changed file by its Path.
func (c Change) File(path string) (File, bool) {
	for _, f := range c.Files {
		if f.Path == path {
			return f, true
		}
	}
	return File{}, false
}

// A File is one changed file. A file that is only listed so far has no hunks
// and no counts.
type File struct {
	Path    string // the new name, or the last one of a deleted file
	OldPath string // set only when renamed or copied
	Status  FileStatus
	Binary  bool

	Additions, Deletions int

	// OldMode and NewMode are git's octal modes, empty when absent or unknown.
	OldMode, NewMode string
	// OldBlob and NewBlob are full git blob ids, empty when absent or unknown.
	OldBlob, NewBlob string

	Hunks []Hunk
	// Unavailable says why the hunks could not be had, if they could not.
	Unavailable string
}

// Exists reports whether the file is there on a side.
func (f File) Exists(side Side) bool {
	if side == Left {
		return f.Status != Added
	}
	return f.Status != Deleted
}

// Blob is the file's blob id on a side.
func (f File) Blob(side Side) string {
	if side == Left {
		return f.OldBlob
	}
	return f.NewBlob
}

// A Hunk is a run of changed lines with their context. The four numbers are
// those of its "@@" header.
type Hunk struct {
	OldStart, OldLines int
	NewStart, NewLines int
	Section            string // the header's text after the second "@@"
	Lines              []Line
}

// Holds reports whether a line of the file lies inside the hunk.
func (h Hunk) Holds(side Side, line int) bool {
	if side == Left {
		return line >= h.OldStart && line < h.OldStart+h.OldLines
	}
	return line >= h.NewStart && line < h.NewStart+h.NewLines
}

// Above counts the file's lines above the hunk on a side. A header with no lines
// there names the line before the hunk, not the first one in it.
func (h Hunk) Above(side Side) int {
	start := h.OldStart
	lines := h.OldLines
	if side == Right {
		start = h.NewStart
		lines = h.NewLines
	}
	if lines == 0 {
		return start
	}
	return start - 1
}

// A Line is one line of a hunk.
type Line struct {
	// Text is the file's bytes without the final "\n". A "\r" before it stays.
	Text string
	// Old and New count from 1, and are 0 on the side where the line is absent.
	Old, New int
	// NoNewline marks the last line of a file that does not end in "\n".
	NoNewline bool
}

// Added reports whether the change added the line.
func (l Line) Added() bool { return l.Old == 0 }

// Deleted reports whether the change deleted the line.
func (l Line) Deleted() bool { return l.New == 0 }

// Number is the line's number on a side, or 0.
func (l Line) Number(side Side) int {
	if side == Left {
		return l.Old
	}
	return l.New
}

// A Commit is one commit of a change.
type Commit struct {
	ID      string    `json:"id"`
	Author  string    `json:"author"`
	Date    time.Time `json:"date"`
	Subject string    `json:"subject"`
	Body    string    `json:"body,omitempty"`
}
