package lifecycle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Follow brings a finding to the current snapshot and notes what the code shows
// of it. Classify then gives its status.
func (t *Tracker) Follow(f model.Finding) model.Finding {
	if f.Verified.Path == "" {
		f.Verified = f.Anchor
	}
	if f.Anchor.Snapshot == t.now.Key && f.Placement != model.Outdated {
		return f
	}
	m := t.move(f.Anchor, f.Placement)
	// The lines may have been changed in one push and restored in another.
	if !sameCode(f.Anchor.Text, f.Verified.Text) {
		if back := t.move(f.Verified, model.Outdated); back.fate == kept {
			m = back
		}
	}
	if f.Verified.Scope == "" && m.fate == kept && sameCode(m.anchor.Text, f.Verified.Text) && sameNeighbours(m.anchor, f.Verified) {
		f.Verified = m.anchor
	}

	wasGone, moved := f.Gone, codeDigest(f) != codeDigest(placed(f, m))
	f = placed(f, m)
	f.Gone = m.fate == deleted || wasGone && m.fate == lost && len(t.copies(f.Anchor)) == 0
	f = t.followFix(f, moved)
	if wasGone && m.fate == kept {
		f = reappear(f, "The deleted lines are back.")
	}
	return f
}

// Adopt brings a finding from another view of its record into this one. It
// reports false while this view does not have the finding's code.
func (t *Tracker) Adopt(f model.Finding, round int) (model.Finding, bool) {
	here := t.Follow(f)
	if changed(here) == "" {
		marked, original := here.Marked, here.Original
		here = Start(here, round)
		here.Marked, here.Original = marked, original
		return here, true
	}
	here.SinceRound, here.ClosedRound = round, 0
	ours := f.Source == model.FromHuman || f.Decision != model.Proposed || f.Private
	return here, f.Posted() || here.Placement != model.Outdated && (ours || sameCode(here.Anchor.Text, f.Anchor.Text))
}

func placed(f model.Finding, m move) model.Finding {
	if f.Original == nil && !slices.Equal(f.Anchor.Text, m.anchor.Text) {
		f.Original = f.Anchor.Text
	}
	f.Anchor, f.Placement = m.anchor, m.placement
	return f
}

// copies lists the files whose hunks show an anchor's most telling line.
func (t *Tracker) copies(a model.Anchor) []int32 {
	if len(a.Text) == 0 || a.Side == model.Left {
		return nil
	}
	was := excerpt(a)
	return t.now.showing(a.Side, was.digests()[was.keyLine()])
}

// followFix withdraws a "fixed" once the fix is gone or the old code is back.
func (t *Tracker) followFix(f model.Finding, moved bool) model.Finding {
	if f.Checked == nil || f.Checked.Status != model.Addressed {
		return f
	}
	checked := *f.Checked
	if checked.Fix != nil {
		if m := t.move(*checked.Fix, model.Outdated); m.fate == kept {
			checked.Fix, f.Checked = &m.anchor, &checked
			return f
		}
	}
	switch {
	case changed(f) == "" && (moved || checked.Fix != nil):
		return reappear(f, "The fix is gone and the code is back as it was.")
	case checked.Fix != nil, moved && f.Placement != model.Outdated && sameCode(f.Anchor.Text, f.Verified.Text):
		f.Checked = nil
	}
	return f
}

func reappear(f model.Finding, why string) model.Finding {
	f.Gone = true
	return confirm(f, why, "")
}

func judge(f model.Finding, status model.Status, evidence string) *model.Judgement {
	return &model.Judgement{Status: status, Evidence: evidence, Code: codeDigest(f), Thread: threadDigest(f)}
}

// Mark records the user's own word, which stands until the code changes.
func Mark(f model.Finding, status model.Status) model.Finding {
	f.Marked = judge(f, status, "You marked it as "+string(status)+".")
	if status == model.Persists && f.Placement != model.Outdated {
		f.Verified = f.Anchor
	}
	return f
}

// Confirm records that a finding was found again at this head. One that had no
// place takes that of its repeat.
func Confirm(f, again model.Finding) model.Finding {
	// A model's word neither outweighs a check nor a fix shown on this very code.
	fixed := onCode(f, f.Checked) && f.Checked.Status == model.Addressed && f.Placement != model.Outdated
	if again.Source == model.FromModel && (f.Source == model.FromCheck || fixed) {
		return f
	}
	if f.Placement == model.Outdated {
		f = placed(f, move{anchor: again.Anchor, placement: again.Placement})
	}
	return confirm(f, reviewer(again)+" still finds it.", "")
}

func reviewer(f model.Finding) string {
	if f.Source == model.FromCheck {
		return "The " + f.Rule + " check"
	}
	return cmp.Or(f.Origin, "A review")
}

func confirm(f model.Finding, evidence, why string) model.Finding {
	checked := judge(f, model.Persists, evidence)
	wasFixed := f.Checked != nil && f.Checked.Status == model.Addressed
	switch {
	case wasFixed || f.Gone:
		checked.News, f.Returned = "This has come back.", true
	case checked.Thread != "" && (f.Checked == nil || f.Checked.Thread != checked.Thread):
		checked.News = strings.TrimSpace("This still seems to apply. " + why)
	case changed(f) != "":
		checked.News = strings.TrimSpace("The code changed, but this still applies. " + why)
	case f.Checked != nil:
		checked.News = f.Checked.News
	}
	if !f.Posted() {
		checked.News = ""
	}
	f.Checked, f.Gone = checked, false
	if f.Placement != model.Outdated {
		f.Verified = f.Anchor
	}
	return f
}

// Clear records that the check or linter that made a finding read its file at
// this head and no longer reports it.
func Clear(f model.Finding) model.Finding {
	f.Checked = judge(f, model.Addressed, reviewer(f)+" read the file again and no longer reports it.")
	return f
}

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
	case !f.Open() || f.Source == model.FromThread || onCode(f, f.Marked) || disputed(f):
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
	if !r.Fixed || f.Source != model.FromModel && onCode(f, f.Checked) && f.Checked.Status == model.Persists {
		return f
	}
	if fix, ok := t.findFix(f, r.Quote); ok {
		evidence := "A re-check found it fixed by: " + strings.Join(strings.Fields(strings.Join(fix.Text, " ")), " ")
		f.Checked = judge(f, model.Addressed, evidence)
		f.Checked.Fix = &fix
	}
	return f
}

// findFix anchors a quoted fix. It must be in the current code, and code that
// was there all along fixes nothing.
func (t *Tracker) findFix(f model.Finding, quote string) (model.Anchor, bool) {
	lines := strings.Split(strings.TrimSpace(quote), "\n")
	if letters(lines...) == 0 {
		return model.Anchor{}, false
	}
	p := t.passage(f.Verified.Snapshot)
	if f.Verified.Snapshot == t.now.Key {
		return model.Anchor{}, false
	}
	paths := []string{t.now.currentName(f.Anchor.Path)}
	for _, lead := range t.now.leads(model.Right, digests(lines), func(model.File) bool { return true }) {
		paths = append(paths, lead.path)
	}
	for _, path := range paths[:min(len(paths), maxLeads)] {
		doc := t.now.doc(path, model.Right)
		for _, at := range doc.quoted(lines) {
			if isNews(p, f, site{doc, at}, quote) {
				return doc.anchor(t.now.Key, at), true
			}
		}
	}
	return model.Anchor{}, false
}

// quoted finds a quotation, which may begin and end in the middle of a line.
func (d *document) quoted(lines []string) []span {
	var found []span
	for from := 0; from+len(lines) <= len(d.lines); from++ {
		holds := func(line, part string) bool { return line != gap && strings.Contains(squeeze(line), squeeze(part)) }
		if slices.EqualFunc(d.lines[from:from+len(lines)], lines, holds) {
			found = append(found, span{from, from + len(lines)})
		}
	}
	return found
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// isNews reports whether quoted code was written since a finding was verified.
func isNews(p *passage, f model.Finding, at site, quote string) bool {
	if strings.Contains(squeeze(strings.Join(f.Verified.Text, "")), squeeze(quote)) && f.Verified.Side == model.Right &&
		slices.ContainsFunc(at.text(), func(line string) bool { return slices.Contains(digests(f.Verified.Text), blank.addText(line)) }) {
		return false
	}
	if p == nil {
		stored := excerpt(f.Verified).doc
		return changed(f) != "" && len(stored.quoted(at.text())) == 0
	}
	diff := p.align(at.doc.path, model.Right)
	first, kept := diff.backward(at.from)
	return !kept || !diff.before.holds(first, at.digests())
}
