// Package patch reads patch files as people make, save and paste them.
package patch

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

var allNoise = scan.Noise{Colour: true, CarriageReturn: true}

// maxHeaderBytes bounds a line that names files: two of the longest paths.
const maxHeaderBytes = 8 << 10

// Parse reads a unified diff as git, GNU diff, Mercurial or Subversion wrote it
// and as people then save, mail or paste it. Each path appears once: a series
// gives its net change. A damaged patch gives no files, and an error that names
// the line.
//
// The usual libraries are not used here because they pass over a combined diff
// or a miscounted hunk without an error, and drop a folder from unprefixed paths.
func Parse(r io.Reader) ([]model.File, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(safetext.Decode(r), diff.MaxPatchBytes+1)); err != nil {
		return nil, err
	}
	if text.Len() > diff.MaxPatchBytes {
		return nil, fmt.Errorf("the patch is larger than %d MiB; split it", diff.MaxPatchBytes>>20)
	}
	if strings.Count(text.String(), "\n") > diff.MaxPatchLines {
		return nil, fmt.Errorf("the patch has more than %d lines; split it", diff.MaxPatchLines)
	}
	p := parser{Scanner: scan.New(text.String(), allNoise)}
	for !p.Done {
		if err := p.next(); err != nil {
			return nil, err
		}
	}
	if len(p.sections) == 0 && strings.TrimSpace(text.String()) != "" {
		return nil, notADiff(text.String())
	}
	return combine(p.sections, p.isLog)
}

// A section is what one header and its hunks say about a file.
type section struct {
	model.File
	line int
	// commit is the same for sections with no other text between them.
	commit int
	// combined counts the earlier sections that were combined into this one.
	combined int
	// oldID and newID are blob ids as printed, often abbreviated.
	oldID, newID string
}

type parser struct {
	*scan.Scanner
	sections []section
	commit   int
	// afterCommand is set after a line such as "diff -ru old/x new/x".
	afterCommand bool
	// indexName is the name in Subversion's last "Index:" line.
	indexName string
	// isLog is set for the output of git log, which puts the newest first.
	isLog bool
}

var (
	logLine    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(commit )?[0-9a-f]{7,64}\b`) })
	binaryLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^Binary (?:files (.+ and .+) differ|file (.+) has changed) *$`)
	})
	submoduleLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^Submodule (.+) ([0-9a-f]{4,64})\.\.\.?([0-9a-f]{4,64})(:| \()`)
	})
)

// next reads one file's section, or passes over text that is none.
func (p *parser) next() error {
	switch {
	case strings.Contains(p.Line, "\r"+scan.HunkPrefix):
		return p.Errorf("the lines end in a bare carriage return; save the patch with LF or CRLF line ends")
	case p.At(gitPrefix):
		return p.read(p.gitSection)
	case p.At("--- ") && p.Ahead().At("+++ ") && !p.atProperties():
		return p.read(p.plainSection)
	case p.At("Binary file") && binaryLine().MatchString(p.Line),
		p.At("Cannot display: file marked as a binary type") && p.indexName != "":
		return p.read(p.binarySection)
	case p.At("Submodule ") && submoduleLine().MatchString(p.Line):
		return p.read(p.submoduleSection)
	case p.At("diff --cc "), p.At("diff --combined "), p.At("@@@ -"):
		return p.Errorf("this is the combined diff of a merge; make the patch against one parent, as git show --first-parent does")
	case p.At(scan.HunkPrefix):
		return p.Errorf("this hunk follows no file header: the header is missing, or the hunk above has more lines than it counts")
	case p.At("*** ") && p.Ahead().At("--- "):
		return p.Errorf("this is a context diff; make a unified one with diff -u")
	}
	p.skipText()
	return nil
}

func (p *parser) read(parse func(*section) error) error {
	if len(p.Line) > maxHeaderBytes {
		return p.Errorf("this file header is longer than %d bytes", maxHeaderBytes)
	}
	if len(p.sections) == diff.MaxPatchFiles {
		return p.Errorf("the patch has more than %d files; split it", diff.MaxPatchFiles)
	}
	s := section{line: p.Number, commit: p.commit, File: model.File{Status: model.Modified}}
	if err := parse(&s); err != nil {
		return err
	}
	if s.Path == "" {
		return fmt.Errorf("line %d: this header names no file", s.line)
	}
	p.sections = append(p.sections, s)
	p.afterCommand = false
	return nil
}

func (p *parser) skipText() {
	if p.Line != "" {
		p.commit++
	}
	switch name, isIndex := strings.CutPrefix(p.Line, "Index: "); {
	case isIndex:
		p.indexName = name
		p.afterCommand = true
	case p.At("diff "):
		p.afterCommand = true
	case isMailStart(p.Line):
		p.skipMessage()
	case p.At("Property changes on: "):
		for !p.Done && !p.At("Index: ") {
			p.Advance()
		}
		return
	case len(p.sections) == 0 && logLine().MatchString(p.Line):
		p.isLog = true
	}
	p.Advance()
}

func isMailStart(line string) bool {
	return strings.HasPrefix(line, "From ") && strings.Contains(line, " Mon Sep 17 00:00:00 2001")
}

// skipMessage moves to the "---" that ends the message of git format-patch, so
// that a diff quoted in the message is not taken for part of the change.
func (p *parser) skipMessage() {
	for s := p.Ahead(); !s.Done && !isMailStart(s.Line); s.Advance() {
		if s.Line != "---" {
			continue
		}
		dashes := *s
		s.Advance()
		for s.At(" ") {
			s.Advance()
		}
		if s.Number > dashes.Number+1 && s.Line == "" && s.Ahead().At(gitPrefix) { // a diffstat lay between
			*p.Scanner = dashes
			return
		}
	}
}

// atProperties reports whether the "---" and "+++" here belong to a Subversion
// entry that has properties and no text.
func (p *parser) atProperties() bool {
	after := p.Ahead().Ahead()
	return after.Line == "" && after.Ahead().At("Property changes on: ")
}

// hunks reads a file's hunks. Colours and carriage returns are content in them,
// unless the hunk's own header has them too.
func (p *parser) hunks(s *section) error {
	if !p.At(scan.HunkPrefix) {
		return p.Errorf("the patch is cut short: the file at line %d has a header and no hunk", s.line)
	}
	for p.At(scan.HunkPrefix) {
		header := *p.Scanner
		p.SetNoise(scan.Noise{Colour: strings.HasPrefix(p.Raw, "\x1b"), CarriageReturn: strings.HasSuffix(p.Raw, "\r")})
		h, err := p.Hunk()
		if err != nil {
			return err
		}
		p.SetNoise(allNoise)
		if err := checkHunk(&header, h, s.Hunks); err != nil {
			return err
		}
		if extra, found := uncountedLine(*p.Scanner); found {
			return extra.MismatchError(h, header.Number)
		}
		s.Hunks = append(s.Hunks, h)
		for !p.Done && p.Line == "" {
			p.Advance()
		}
	}
	return nil
}

func checkHunk(header *scan.Scanner, h model.Hunk, earlier []model.Hunk) error {
	if added, deleted := diff.Count([]model.Hunk{h}); added+deleted == 0 {
		return header.Errorf("this hunk changes no line; if it is a word diff, make the patch again without --word-diff or --color-words")
	}
	if len(earlier) == 0 {
		return nil
	}
	last := earlier[len(earlier)-1]
	if h.Above(model.Left) < last.Above(model.Left)+last.OldLines ||
		h.Above(model.Right) < last.Above(model.Right)+last.NewLines {
		return header.Errorf("this hunk begins before the one above it ends")
	}
	return nil
}

// uncountedLine finds a changed line just after a hunk's end, which means that its
// header counts too few. A signature, a rule or a list after a gap is not one.
func uncountedLine(s scan.Scanner) (*scan.Scanner, bool) {
	gap := false
	for ; !s.Done && (s.Line == "" || s.At(" ")); s.Advance() {
		gap = gap || s.Line == ""
	}
	isRule := s.At("--") && strings.Trim(s.Line, "- ") == ""
	isFileHeader := s.At("--- ") && s.Ahead().At("+++ ")
	isListItem := s.At("- ") || s.At("+ ") || s.At("--")
	isListAfterGap := gap && isListItem
	isText := isRule || isFileHeader || isListAfterGap
	return &s, !isText && (s.At("+") || s.At("-"))
}

// notADiff says why a text gave no file.
func notADiff(text string) error {
	for s := scan.New(text, allNoise); !s.Done; s.Advance() {
		if strings.HasPrefix(strings.TrimLeft(s.Line, " \t>|"), scan.HunkPrefix) {
			return s.Errorf("the diff is indented or quoted; remove what stands before each line")
		}
	}
	return errors.New(`line 1: this is not a unified diff: no "diff --git" or "---" and "+++" header follows; make one with git diff or diff -u`)
}
