package lifecycle

import (
	"cmp"
	"fmt"
	"strings"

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
	case userDecides(f):
		return false
	case claimed(f):
		return true
	case disputed(f):
		return false
	case f.Status == model.Unverified, mayHaveTest(f):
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
	outweighed := checkStillFires && !mayBeDoneElsewhere(f)
	if !r.Fixed || outweighed || f.Unread != "" {
		return f
	}
	if evidence, ok := explained(f, r.Quote); ok {
		f.Checked = judge(f, model.Addressed, evidence)
	} else if fix, ok := t.findFix(f, r.Quote); ok {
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
