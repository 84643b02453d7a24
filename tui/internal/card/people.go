package card

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// Noun is what to call a finding: people write comments and threads.
func Noun(f model.Finding) string {
	switch f.Source {
	case model.FromHuman:
		return "comment"
	case model.FromThread:
		return "thread"
	}
	return "finding"
}

// ByPerson reports whether a finding is a comment or a thread.
func ByPerson(f model.Finding) bool {
	return f.Source == model.FromHuman || f.Source == model.FromThread
}

// AllByPeople reports whether there are findings, and none is a model's or a tool's.
func AllByPeople(findings []model.Finding) bool {
	for i := range findings {
		if !ByPerson(findings[i]) {
			return false
		}
	}
	return len(findings) > 0
}

// Deletable reports whether rejecting a finding amounts to deleting it: it is the
// user's own comment, and nobody else has seen it.
func Deletable(f model.Finding) bool { return f.Source == model.FromHuman && !f.Posted() }

func deleted(f model.Finding) bool { return Deletable(f) && f.Decision == model.Rejected }

// Reactions says in plain text what is on a comment, and what the user has pending for it.
func Reactions(state record.State, commentID string) string {
	if state.PullRequest == nil {
		return ""
	}
	var words []string
	for _, r := range state.PullRequest.Reactions[commentID] {
		words = append(words, r.Kind.Emoji())
	}
	for _, m := range state.Messages {
		if m.CommentID == commentID {
			words = append(words, m.Reaction.Emoji()+" pending")
		}
	}
	return strings.Join(words, " ")
}

// threadReactions has an entry for each comment of a finding's thread, or none at all.
func threadReactions(state record.State, f model.Finding) []string {
	if f.Thread == nil {
		return nil
	}
	var all []string
	for _, c := range f.Thread.Comments {
		all = append(all, Reactions(state, c.ID))
	}
	if !slices.ContainsFunc(all, func(reactions string) bool { return reactions != "" }) {
		return nil
	}
	return all
}

// reactionsTo draws those to one comment of the thread, by its index.
func (s Subject) reactionsTo(comment int) string {
	if comment >= len(s.Reactions) {
		return ""
	}
	return s.Reactions[comment]
}
