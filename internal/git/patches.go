package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/model"
)

// Git's file modes.
const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeSymlink    = "120000"
	modeSubmodule  = "160000"
)

// readListing reads the --raw -z records, which end with a NUL of their own.
func readListing(p *process) ([]entry, error) {
	var listed []entry
	var err error
	field := func() (text string) {
		if err == nil {
			text, err = p.out.ReadString(0)
		}
		return strings.TrimSuffix(text, "\x00")
	}
	for {
		record := strings.Fields(strings.TrimPrefix(field(), ":"))
		switch {
		case errors.Is(err, io.EOF) && len(listed) == 0:
			return nil, p.wait()
		case err != nil:
			return nil, p.failure(err)
		case len(record) < 5:
			return listed, nil
		}
		f := model.File{
			OldMode: emptyIfZeros(record[0]), NewMode: emptyIfZeros(record[1]),
			OldBlob: emptyIfZeros(record[2]), NewBlob: emptyIfZeros(record[3]),
			Status: model.Modified, Path: field(),
		}
		switch record[4][0] {
		case 'A':
			f.Status = model.Added
		case 'D':
			f.Status = model.Deleted
		case 'T':
			f.Status = model.TypeChanged
		case 'R':
			f.Status = model.Renamed
			f.OldPath = f.Path
			f.Path = field()
		case 'U':
			f.Unavailable = "it has a merge conflict; resolve it and stage it"
		}
		listed = append(listed, entry{File: f})
	}
}

// emptyIfZeros turns the zeros that git prints for "none" or "not known" into "".
func emptyIfZeros(value string) string {
	if strings.Trim(value, "0") == "" {
		return ""
	}
	return value
}

// A patchReader takes git's patches apart file by file.
type patchReader struct {
	*process
	// wanted says which files will be asked for, if not all of them will.
	wanted map[string]bool
	budget sizeBudget

	names string // of the patch in text, which has not been taken yet
	text  []byte
	ended bool
}

const patchStart = "diff --git "

func patchNames(f model.File) string { return "a/" + cmp.Or(f.OldPath, f.Path) + " b/" + f.Path }

// fill gives a file the patches that come next, if they are its own. A change
// of type has two, and a file that was saved again unchanged has none.
func (r *patchReader) fill(f *model.File) error {
	names := patchNames(*f)
	for {
		if err := r.advance(); err != nil {
			return err
		}
		if r.names != names {
			break
		}
		if err := r.addPatch(f, r.text); err != nil {
			return fmt.Errorf("read git's patch for %s: %w", f.Path, err)
		}
		r.names = ""
	}
	switch {
	case f.Binary, f.Unavailable != "":
		f.Hunks = nil
	case f.Status == model.TypeChanged && len(f.Hunks) == 2:
		f.Hunks = []model.Hunk{diff.Replacement(f.Hunks[0], f.Hunks[1])}
	}
	if f.NewBlob == "" && f.Exists(model.Right) {
		f.NewBlob = f.OldBlob
	}
	return nil
}

// advance reads up to the next patch that is wanted, unless one is waiting.
func (r *patchReader) advance() error {
	for r.names == "" && !r.ended {
		if err := r.readPatch(); errors.Is(err, io.EOF) {
			r.ended = true
			if err := r.wait(); err != nil {
				return err
			}
		} else if err != nil {
			return err
		}
		header, _, _ := bytes.Cut(r.text, []byte("\n"))
		if names, ok := strings.CutPrefix(string(header), patchStart); ok {
			names = unquoteNames(names)
			if r.wanted == nil || r.wanted[names] {
				r.names = names
			}
		}
	}
	return nil
}

// readPatch reads up to the next header. No line of a hunk can look like one,
// since each begins with its sign.
func (r *patchReader) readPatch() error {
	r.text = r.text[:0]
	for {
		line, err := r.out.ReadSlice('\n')
		if len(r.text) <= diff.MaxPatchBytes { // beyond that it will not be parsed
			r.text = append(r.text, line...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return err
		}
		next, _ := r.out.Peek(len(patchStart))                                 // an error shows again in the next read
		if string(next) == patchStart || bytes.HasPrefix(next, []byte("* ")) { // "* Unmerged path"
			return nil
		}
	}
}

// unquoteNames removes the C-style quoting from either name of a header.
func unquoteNames(names string) string {
	before, _, found := strings.Cut(names, `"`)
	if !found {
		return names
	}
	quoted, err := strconv.QuotedPrefix(names[len(before):])
	if err != nil {
		return names
	}
	return before + diff.Unquote(quoted) + unquoteNames(names[len(before)+len(quoted):])
}

func (r *patchReader) addPatch(f *model.File, patch []byte) error {
	header, _, _ := bytes.Cut(patch, []byte("\n@@ "))
	for line := range bytes.Lines(header) {
		if ids, ok := bytes.CutPrefix(line, []byte("index ")); ok {
			_, blob, _ := strings.Cut(string(bytes.Fields(ids)[0]), "..")
			f.NewBlob = cmp.Or(emptyIfZeros(blob), f.NewBlob)
		}
		f.Binary = f.Binary || bytes.HasPrefix(line, []byte("Binary files "))
	}
	if len(header) == len(patch) {
		return nil
	}
	body := patch[len(header)+1:]
	if bytes.IndexByte(body, 0) >= 0 { // an attribute may have made git take it for text
		f.Binary = true
		return nil
	}
	if err := r.budget.spend(patch); err != nil {
		f.Unavailable = err.Error()
		return nil
	}
	// diff.ParseHunks would delay the first screen when the first file is large.
	hunks, err := scan.Hunks(string(body))
	f.Hunks = append(f.Hunks, hunks...)
	return err
}
