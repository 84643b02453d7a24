package record

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A placedText is some words at a place.
type placedText struct {
	Place
	title, body string
}

func placedTextOf(f model.Finding) placedText { return placedText{PlaceOf(f.Anchor), f.Title, f.Body} }

// postedID is how a repeat names a posted finding. It is empty for one that is not on show.
func postedID(f model.Finding) string {
	if f.Thread != nil {
		return f.Thread.ID
	}
	return f.URL()
}

// noteRepeats marks the unposted findings that the pull request already says,
// whether in someone else's thread or the user's from another machine. What the
// user wrote is theirs to send, unless they have sent those very words.
func (l *ledger) noteRepeats() {
	posted := map[string]bool{}
	said := map[placedText]string{}
	var arrived []model.Finding
	for i, f := range l.findings {
		id := postedID(f)
		if id == "" {
			continue
		}
		posted[id] = true
		if f.Source == model.FromHuman && f.Open() {
			said[placedTextOf(f)] = id
		}
		if !f.Compared {
			arrived = append(arrived, f)
			l.findings[i].Compared = true
		}
	}
	for i := range l.findings {
		f := &l.findings[i]
		if !posted[f.Repeats] || f.Posted() {
			f.Repeats = ""
		}
		if f.Source == model.FromHuman && !f.Posted() && f.Repeats == "" {
			f.Repeats = said[placedTextOf(*f)]
		}
	}
	if len(arrived) == 0 {
		return
	}
	unposted := slices.DeleteFunc(slices.Clone(l.findings), func(f model.Finding) bool {
		alreadySaid := f.Posted() || f.Repeats != ""
		return f.Source == model.FromHuman || alreadySaid || f.ID == ""
	})
	for i, match := range (lifecycle.Matcher{}).Match(unposted, arrived) {
		if match >= 0 {
			f, _ := l.find(unposted[i].ID)
			f.Repeats = postedID(arrived[match])
		}
	}
}
