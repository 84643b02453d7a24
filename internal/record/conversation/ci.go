package conversation

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// byCI reads a comment that this program posted as an app, and that nobody else
// has edited. What it says is shown, and is never taken for the user's own.
func byCI(c model.Comment) post.Post {
	editedByOther := c.Editor != "" && c.Editor != c.Author
	if !c.Bot || c.Mine || editedByOther {
		return post.Post{}
	}
	if parsed := post.Parse(c.Body); !parsed.Edited {
		return parsed
	}
	return post.Post{}
}

// withCIWording takes a CI run's comment apart into its title, body and suggestion.
func withCIWording(f model.Finding) model.Finding {
	if posted := byCI(f.Thread.Comments[0]).Findings; len(posted) > 0 {
		f.Wording = posted[0].Wording
		f.Category = posted[0].Category
		f.Severity = posted[0].Severity
		f.Sensitive = posted[0].Sensitive
	}
	return f
}

// A CIWord is what a CI run last said of a finding that it posted.
type CIWord struct {
	posted model.Finding
	// current says that the run was at the pull request's head.
	current bool
}

// CIWords reads them all, by the thread's ID.
func CIWords(pr model.PullRequest) map[string]CIWord {
	summaries := map[string]post.Post{} // by author
	for _, c := range slices.Backward(pr.Comments) {
		if parsed := byCI(c); parsed.Summary && len(parsed.Rounds) > 0 {
			summaries[c.Author] = parsed
		}
	}
	words := map[string]CIWord{}
	for _, thread := range pr.Threads {
		posted := byCI(thread.Comments[0]).Findings
		if len(posted) == 0 {
			continue
		}
		word := CIWord{posted: posted[0]}
		if summary, ok := summaries[thread.Comments[0].Author]; ok {
			word.current = summary.Rounds[len(summary.Rounds)-1].Head == pr.Head
			word.takeStanding(summary.Standings)
		}
		words[thread.ID] = word
	}
	return words
}

func (w *CIWord) takeStanding(standings []post.Standing) {
	for _, standing := range standings {
		if standing.UID != w.posted.UID {
			continue
		}
		w.posted.Status = standing.Status
		w.posted.ClosedRound = standing.ClosedRound
		if standing.WaivedBy != "" {
			w.posted.Waiver = &model.Waiver{By: standing.WaivedBy}
		}
	}
}

// Apply gives a thread's finding, placed at the pull request's head, the run's
// severity and status. A run at an older head closes only what has changed.
func (w CIWord) Apply(f model.Finding) model.Finding {
	f.Severity = w.posted.Severity
	f.Waiver = w.posted.Waiver
	switch status := w.posted.Status; {
	case status == f.Status, status == model.Unverified:
	case status.Closed():
		if w.current || f.Rewritten() {
			return lifecycle.Restore(f, status, max(w.posted.ClosedRound, 1))
		}
	case !w.current, f.Status == model.New:
	case status == model.Disputed:
		return lifecycle.Restore(f, status, 0)
	case f.Status != model.Persists:
		return lifecycle.Confirm(f, f)
	}
	return f
}
