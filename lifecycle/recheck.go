package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Recheck is a model's opinion of an earlier finding. The zero value is
// silence, and changes nothing.
type Recheck struct {
	Fixed bool
	// Quote is the new code that fixes it. Without one, Fixed is discarded.
	Quote      string
	StillThere bool
	// Disagrees is set when an answer on the thread disputes the finding.
	Disagrees bool
	Why       string
}

// NeedsRecheck reports whether a model's opinion could change a finding's
// status: its code changed, or someone answered, since it was last judged.
func NeedsRecheck(f model.Finding) bool {
	switch {
	case !f.Open(), f.Source == model.FromThread, f.Unread != "":
		return false
	case onCurrentCode(f, f.Marked), disputed(f):
		return false
	case f.Status == model.Unverified:
		return true
	}
	// A check that still fires has not read the answers.
	return len(f.Answers()) > 0 && (f.Dispute == nil || f.Dispute.Thread != threadDigest(f))
}

// Recheck records a model's opinion, as far as the code bears it out.
func (t *Tracker) Recheck(f model.Finding, r Recheck) model.Finding {
	why := strings.Join(strings.Fields(r.Why), " ")
	if answers := f.Answers(); len(answers) > 0 && (r.Disagrees || r.StillThere) {
		f.Dispute = judge(f, model.Persists, "")
		if r.Disagrees {
			author := cmp.Or(answers[len(answers)-1].Author, "Someone")
			f.Dispute = judge(f, model.Disputed, strings.TrimSpace(author+" disagrees. "+why))
		}
	}
	if r.StillThere {
		return confirm(f, strings.TrimSpace("A re-check still finds it. "+why), why)
	}
	// A check that fires on this very code outweighs a model.
	checkStillFires := f.Source != model.FromModel && onCurrentCode(f, f.Checked) && f.Checked.Status == model.Persists
	if !r.Fixed || checkStillFires || f.Unread != "" {
		return f
	}
	if fix, ok := t.findFix(f, r.Quote); ok {
		f.Checked = judge(f, model.Addressed, fixEvidence(f, fix))
		f.Checked.Fix = &fix
	}
	return f
}

func fixEvidence(f model.Finding, fix model.Anchor) string {
	if f.Sensitive {
		return "A re-check found it fixed."
	}
	const longest = 200
	quote := safetext.MaskSecrets(strings.Join(strings.Fields(strings.Join(fix.Text, " ")), " "))
	return fmt.Sprintf("A re-check found it fixed by: %.*s", longest, quote)
}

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
