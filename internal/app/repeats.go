package app

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// An utterance is some words at a place.
type utterance struct {
	Place
	title, body string
}

func utteranceOf(f model.Finding) utterance { return utterance{PlaceOf(f.Anchor), f.Title, f.Body} }

// homeOf is how a repeat names a posted finding. It is empty for one that is not on show.
func homeOf(f model.Finding) string {
	if f.Thread != nil {
		return f.Thread.ID
	}
	return f.URL()
}

// noteRepeats marks the unposted findings that the pull request already says,
// whether in someone else's thread or the user's from another machine. What the
// user wrote is theirs to send, unless they have sent those very words.
func (l *ledger) noteRepeats() {
	homes, said := map[string]bool{}, map[utterance]string{}
	var arrived []model.Finding
	for i, f := range l.findings {
		home := homeOf(f)
		if home == "" {
			continue
		}
		if homes[home] = true; f.Source == model.FromHuman && f.Open() {
			said[utteranceOf(f)] = home
		}
		if !f.Compared {
			arrived, l.findings[i].Compared = append(arrived, f), true
		}
	}
	for i := range l.findings {
		f := &l.findings[i]
		if !homes[f.Repeats] || f.Posted() {
			f.Repeats = ""
		}
		if f.Source == model.FromHuman && !f.Posted() && f.Repeats == "" {
			f.Repeats = said[utteranceOf(*f)]
		}
	}
	if len(arrived) == 0 {
		return
	}
	unposted := slices.DeleteFunc(slices.Clone(l.findings), func(f model.Finding) bool {
		return f.Source == model.FromHuman || f.Posted() || f.Repeats != "" || f.ID == ""
	})
	for i, match := range (lifecycle.Matcher{}).Match(unposted, arrived) {
		if match >= 0 {
			f, _ := l.find(unposted[i].ID)
			f.Repeats = homeOf(arrived[match])
		}
	}
}
