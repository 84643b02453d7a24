package lifecycle

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// pastLimit begins the evidence of a finding whose search was cut short.
const pastLimit = "The search for its lines reached its limit in so large a change"

// noteLimit leaves word for Classify of whether a limit kept a finding from its
// place. That is no reason to call it Unread: a re-check or a linter may close it.
func (t *Tracker) noteLimit(f model.Finding) model.Finding {
	lost := f.Placement == model.Outdated && !f.Gone && f.Anchor.Line > 0
	switch {
	case lost && t.searchIsCutShort(f.Anchor):
		f.Evidence = pastLimit
	case reachedLimit(f):
		f.Evidence = ""
	}
	return f
}

func reachedLimit(f model.Finding) bool { return strings.HasPrefix(f.Evidence, pastLimit) }

// searchIsCutShort reports whether there are more lines like an anchor's than are compared.
func (t *Tracker) searchIsCutShort(a model.Anchor) bool {
	s, _ := t.newSearch(a)
	if s.was.len() == 0 {
		return false
	}
	if s.aligned != nil {
		_, now := s.aligned.widen(s.was.span)
		_, complete := s.aligned.sharingRarestWords(codeWords(s.was.text()[s.was.keyLine()]), now)
		if now.len() > maxLinesCompared && !complete {
			return true
		}
	}
	_, complete := s.renamedElsewhere()
	return !complete
}
