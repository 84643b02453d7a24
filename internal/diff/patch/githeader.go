package patch

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/model"
)

const gitPrefix = "diff --git "

// gitSection reads a "diff --git" header and what follows it.
func (p *parser) gitSection(s *section) error {
	// A name may end in a space, but the line after it does only if a terminal
	// padded them all.
	padding := ""
	if strings.HasSuffix(p.Ahead().Line, " ") {
		padding = " "
	}
	before, after := splitGitNames(strings.TrimRight(p.Line[len(gitPrefix):], padding))
	p.Advance()
	for s.takeHeaderLine(strings.TrimRight(p.Line, padding)) {
		p.Advance()
	}
	named := p.At("--- ") && p.Ahead().At("+++ ")
	if named {
		oldSide, newSide := p.labels()
		if s.Status == model.Modified {
			s.Status = statusOf(oldSide.name == devNull, newSide.name == devNull)
		}
		if oldSide.name != devNull && newSide.name != devNull {
			before = oldSide.name
			after = newSide.name
		}
	}
	if s.Path == "" {
		s.Path = after
		if before != after { // they are equal only when there are no prefixes
			s.Path = dropFolder(after)
		}
	}
	s.OldBlob = fullID(s.oldID)
	s.NewBlob = fullID(s.newID)

	switch {
	case p.At("Binary files "):
		s.Binary = true
		p.Advance()
	case p.At("GIT binary patch"):
		s.Binary = true
		return p.skipBinaryData()
	case named || p.At(scan.HunkPrefix) || s.needsHunks():
		return p.hunks(s)
	}
	return nil
}

// takeHeaderLine reads one of the lines that follow "diff --git".
func (s *section) takeHeaderLine(line string) bool {
	var value string
	is := func(prefix string) (found bool) {
		value, found = strings.CutPrefix(line, prefix)
		return found
	}
	switch {
	case is("old mode "):
		s.OldMode = value
	case is("new mode "):
		s.NewMode = value
	case is("deleted file mode "):
		s.Status = model.Deleted
		s.OldMode = value
	case is("new file mode "):
		s.Status = model.Added
		s.NewMode = value
	case is("rename from "):
		s.Status = model.Renamed
		s.OldPath = diff.Unquote(value)
	case is("copy from "):
		s.Status = model.Copied
		s.OldPath = diff.Unquote(value)
	case is("rename to "), is("copy to "):
		s.Path = diff.Unquote(value)
	case is("index "):
		ids, mode, _ := strings.Cut(value, " ")
		s.oldID, s.newID, _ = strings.Cut(ids, "..")
		s.OldMode = cmp.Or(s.OldMode, mode)
		s.NewMode = cmp.Or(s.NewMode, mode)
	default:
		return is("similarity index ") || is("dissimilarity index ")
	}
	return true
}

// needsHunks reports whether a header would be incomplete by itself.
func (s *section) needsHunks() bool {
	const emptySHA256 = "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
	switch s.Status {
	case model.Deleted: // git diff --irreversible-delete prints none
		return false
	case model.Added:
		return !strings.HasPrefix(diff.BlobID(nil), s.newID) && !strings.HasPrefix(emptySHA256, s.newID)
	}
	noOtherChange := s.Status == model.Modified && s.OldMode == s.NewMode
	return s.oldID != s.newID || noOtherChange
}

// skipBinaryData passes the block that gives the new content, which ends at an
// empty line. The block for the way back is passed as any other text is.
func (p *parser) skipBinaryData() error {
	start := p.Number
	for strings.TrimSpace(p.Line) != "" {
		p.Advance()
		if p.Done || p.At(gitPrefix) {
			return p.Errorf("the patch is cut short: the binary data at line %d has no end", start)
		}
	}
	return nil
}

// submoduleSection reads the summary that diff.submodule=log prints in place of
// a patch.
func (p *parser) submoduleSection(s *section) error {
	match := submoduleLine().FindStringSubmatch(p.Line)
	pointer := func(id string) []byte {
		if strings.Trim(id, "0") == "" {
			return nil
		}
		return []byte("Subproject commit " + id + "\n")
	}
	before := pointer(match[2])
	after := pointer(match[3])
	s.Path = match[1]
	s.Status = statusOf(before == nil, after == nil)
	s.Hunks = diff.Hunks(before, after, diff.Context)
	p.Advance()
	return nil
}

// fullID returns a blob id if it is whole and names a blob, and otherwise "".
func fullID(id string) string {
	isWhole := len(id) == 40 || len(id) == 64 // SHA-1 or SHA-256
	isHex := strings.Trim(id, "0123456789abcdef") == ""
	isZero := strings.Trim(id, "0") == ""
	if !isWhole || !isHex || isZero {
		return ""
	}
	return id
}

// splitGitNames parts the two names of a "diff --git" line. Either may hold
// spaces, so it looks for the space that leaves the same path on both sides.
func splitGitNames(names string) (before, after string) {
	if quoted, err := strconv.QuotedPrefix(names); err == nil && names[0] == '"' {
		return diff.Unquote(quoted), diff.Unquote(strings.TrimPrefix(names[len(quoted):], " "))
	}
	for i := range len(names) {
		if names[i] != ' ' {
			continue
		}
		before = names[:i]
		after = names[i+1:]
		if dropFolder(before) == dropFolder(after) {
			return before, after
		}
	}
	if before, after, found := strings.Cut(names, " b/"); found {
		return before, "b/" + after
	}
	return before, diff.Unquote(after)
}

// dropFolder removes a path's first folder, if it has one.
func dropFolder(path string) string { return path[strings.IndexByte(path, '/')+1:] }
