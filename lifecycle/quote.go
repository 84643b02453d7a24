package lifecycle

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// findFix anchors a quoted fix. It must be in the current code, and code that
// was there all along fixes nothing.
func (t *Tracker) findFix(f model.Finding, quote string) (model.Anchor, bool) {
	lines := strings.Split(strings.TrimSpace(quote), "\n")
	if letters(lines...) == 0 || f.Verified.Snapshot == t.now.Key {
		return model.Anchor{}, false
	}
	p := t.pairWith(f.Verified.Snapshot)
	paths := []string{t.now.currentName(f.Anchor.Path)}
	for _, hit := range t.now.rankFiles(model.Right, digests(lines), func(model.File) bool { return true }) {
		paths = append(paths, hit.path)
	}
	if fix, ok := t.findQuoted(p, f, lines, paths); ok || p == nil {
		return fix, ok
	}
	return t.findQuoted(p, f, lines, filesGaining(p, lines))
}

// filesGaining lists the files in which a push wrote a quotation that is only
// part of its lines. A short one could be anywhere, and one that a file had
// before came from there.
func filesGaining(p *snapshotPair, lines []string) []string {
	if letters(lines...) < distinctiveLetters/2 {
		return nil
	}
	longest := withoutSpace(slices.MaxFunc(lines, func(a, b string) int { return letters(a) - letters(b) }))
	if slices.ContainsFunc(p.then.Change.Files, func(file model.File) bool { return showsPart(file, longest) }) {
		return nil
	}
	var paths []string
	for _, file := range p.now.Change.Files {
		if p.untouched(file, model.Right) || !showsPart(file, longest) {
			continue
		}
		if len(p.align(file.Path, model.Right).before.quoted(lines)) > 0 {
			return nil
		}
		paths = append(paths, file.Path)
	}
	return paths
}

// showsPart reports whether a line in a file's hunks holds a text that has no spaces.
func showsPart(file model.File, part string) bool {
	holds := func(l model.Line) bool { return strings.Contains(withoutSpace(l.Text), part) }
	return slices.ContainsFunc(file.Hunks, func(h model.Hunk) bool { return slices.ContainsFunc(h.Lines, holds) })
}

// findQuoted anchors the first new code in some files that holds a quotation.
func (t *Tracker) findQuoted(p *snapshotPair, f model.Finding, lines, paths []string) (model.Anchor, bool) {
	for _, path := range paths[:min(len(paths), maxFilesSearched)] {
		doc := t.now.doc(path, model.Right)
		for _, at := range doc.quoted(lines) {
			if isNewCode(p, f, location{doc, at}) && !onlyComments(f, location{doc, at}.text()) {
				return doc.anchor(t.now.Key, at), true
			}
		}
	}
	return model.Anchor{}, false
}

// onlyComments reports whether some lines offer no more than a comment for a
// fault in the code. A minor finding may well have asked for one.
func onlyComments(f model.Finding, lines []string) bool {
	faulty := withoutComments(f.Verified.Text)
	fix := withoutComments(lines)
	inCode := f.Severity.Rank() > model.Low.Rank() && letters(faulty...) > 0
	codeUnchanged := sameCode(fix, faulty) && f.Verified.Side == model.Right
	return inCode && (letters(fix...) == 0 || codeUnchanged)
}

// withoutComments knows no language. Where it takes code for a comment, a
// finding stays open.
func withoutComments(lines []string) []string {
	code := make([]string, len(lines))
	for i, line := range lines {
		code[i] = " " + strings.ReplaceAll(line, "\t", " ")
		for _, opener := range []string{" # ", " //", " /*", " -- "} {
			code[i], _, _ = strings.Cut(code[i], opener)
		}
	}
	return code
}

// quoted finds a quotation, which may begin and end in the middle of a line.
func (d *document) quoted(lines []string) []span {
	var found []span
	for from := 0; from+len(lines) <= len(d.lines); from++ {
		holds := func(line, part string) bool {
			return line != gap && strings.Contains(withoutSpace(line), withoutSpace(part))
		}
		if slices.EqualFunc(d.lines[from:from+len(lines)], lines, holds) {
			found = append(found, span{from, from + len(lines)})
		}
	}
	return found
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// isNewCode reports whether quoted code was written since a finding was verified:
// either its function gained it, or it was nowhere before.
func isNewCode(p *snapshotPair, f model.Finding, at location) bool {
	if sameCode(at.text(), f.Verified.Text) && f.Verified.Side == model.Right {
		return false
	}
	if p == nil {
		return isNewInExcerpt(f, at)
	}
	own, _ := p.follow(f.Verified.Path, model.Right)
	was, known := own.before.span(f.Verified.StartLine, f.Verified.Line)
	is, placed := at.doc.span(f.Anchor.StartLine, f.Anchor.Line)
	inQuotedFile := f.Anchor.Side == model.Right && f.Anchor.Path == at.doc.path && f.Placement != model.Outdated
	if known && placed && inQuotedFile {
		before := own.before.slice(own.before.scope(was))
		after := at.doc.slice(at.doc.scope(is))
		if after.count(at.digests()) > before.count(at.digests()) {
			return true
		}
	}
	if own.before.count(at.digests()) > 0 || p.align(at.doc.path, model.Right).before.count(at.digests()) > 0 {
		return false
	}
	return !slices.ContainsFunc(p.then.filesShowing(model.Right, at.digests()[at.keyLine()]), func(file int32) bool {
		return p.then.doc(p.then.Change.Files[file].Path, model.Right).count(at.digests()) > 0
	})
}

// isNewInExcerpt can vouch only for lines between two that the anchor kept.
func isNewInExcerpt(f model.Finding, at location) bool {
	was := excerpt(f.Verified)
	is := excerpt(f.Anchor)
	if f.Placement == model.Outdated || f.Anchor.Path != at.doc.path || was.doc.count(at.digests()) > 0 {
		return false
	}
	line := at.doc.number(at.from) + at.keyLine() - f.Anchor.StartLine + is.from
	if line >= is.from && line < is.to {
		return true
	}
	return slices.ContainsFunc(newAlignment(was.doc, is.doc).edits, func(e diff.Edit) bool {
		inside := e.NewStart > 0 && e.NewEnd < len(is.doc.lines)
		wroteLine := e.NewStart <= line && line < e.NewEnd
		return inside && wroteLine && enclosingFunction(was, f.Verified.Heading).contains(at)
	})
}
