package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A FeedbackKind says where on a pull request something was said.
type FeedbackKind string

// The kinds of feedback. JSON uses these names.
const (
	OnThread  FeedbackKind = "thread"
	InReview  FeedbackKind = "review"
	InComment FeedbackKind = "comment"
	ByCheck   FeedbackKind = "check"
)

// A Feedback is one thing that a pull request's author has to deal with.
type Feedback struct {
	// ID is that of its item in a brief and, for a thread, of its finding.
	ID   string
	Kind FeedbackKind
	// From is a login, or a check's name.
	From string
	// State is a review's verdict or a thread's status, in lower case.
	State string
	Text  string // Markdown
	URL   string
	// Finding is set for a thread.
	Finding *model.Finding
}

// Headline is the first line of what it says.
func (f Feedback) Headline() string {
	if f.Finding != nil {
		return f.Finding.Summary()
	}
	if f.Kind == ByCheck {
		return f.From + " failed"
	}
	return model.Finding{Wording: model.Wording{Body: f.Text}}.Headline()
}

// AllFeedback lists a pull request's review bodies, general comments, unresolved
// threads and failed checks.
func AllFeedback(pr model.PullRequest, findings []model.Finding) []Feedback {
	all := GeneralFeedback(pr)
	var threads []Feedback
	for _, f := range findings {
		if f.Thread == nil || f.Thread.Resolved || f.Decision == model.Rejected {
			continue
		}
		if slices.ContainsFunc(f.Thread.Comments, func(c model.Comment) bool { return c.Author != pr.Author }) {
			threads = append(threads, Feedback{
				ID: f.ID, Kind: OnThread, From: cmp.Or(f.Thread.Comments[0].Author, model.DeletedAccount), State: string(f.Status),
				Text: strings.TrimSpace(f.Title + "\n\n" + f.Body), URL: f.URL(), Finding: &f,
			})
		}
	}
	slices.SortStableFunc(threads, func(a, b Feedback) int {
		at, other := a.Finding.Anchor, b.Finding.Anchor
		return cmp.Or(cmp.Compare(at.Path, other.Path), cmp.Compare(at.Line, other.Line))
	})
	all = append(all, threads...)
	for _, check := range pr.Checks {
		if check.State == model.CheckFailed {
			all = append(all, checkFeedback(check))
		}
	}
	return all
}

func checkFeedback(check model.Check) Feedback {
	item := checkItem(check)
	var blocks []string
	for _, quote := range item.Quotes {
		blocks = append(blocks, safetext.Fenced("text", quote.Text))
	}
	return Feedback{ID: item.ID, Kind: ByCheck, From: check.Name, State: string(check.State), Text: strings.Join(blocks, "\n\n"), URL: check.URL}
}

// GeneralFeedback lists what others have said on no line or file. A reviewer's
// approval settles their earlier reviews.
func GeneralFeedback(pr model.PullRequest) []Feedback {
	var general []Feedback
	add := func(kind FeedbackKind, c model.Comment, state string) {
		if text := ownWords(c); text != "" && c.Author != pr.Author {
			general = append(general, Feedback{
				ID: string(kind) + "-" + shortHash(c.ID)[:6], Kind: kind, From: cmp.Or(c.Author, model.DeletedAccount),
				State: strings.ToLower(state), Text: text, URL: c.URL,
			})
		}
	}
	for i, r := range pr.Reviews {
		settled := slices.ContainsFunc(pr.Reviews[i+1:], func(later model.Review) bool {
			return later.Author == r.Author && later.State == "APPROVED"
		})
		if !settled && r.State != "PENDING" && r.State != "DISMISSED" {
			add(InReview, r.Comment, r.State)
		}
	}
	for _, c := range pr.Comments {
		add(InComment, c, "")
	}
	return general
}

// ownWords leaves out what only repeats the threads: a summary, or a body that
// nobody wrote. The user's own findings in a body are items already.
func ownWords(c model.Comment) string {
	parsed := post.Parse(c.Body)
	onlyFrames := parsed.Summary || parsed.Submission != ""
	switch {
	case !onlyFrames || parsed.Edited:
		return strings.TrimSpace(parsed.Text)
	case len(parsed.Findings) > 0 && !c.Mine:
		return parsed.Text
	}
	return parsed.Remarks
}

func generalItem(f Feedback) Item {
	return Item{
		ID: f.ID, Workflow: plainWorkflow, Quotes: []Quote{{f.From, safetext.MaskTokens(f.Text)}},
		Intent: "This was said of the pull request as a whole. If it asks for something and is right, do it; if not, say why.",
		Anchor: newAnchor(model.Finding{Tracking: model.Tracking{Anchor: model.Anchor{Side: model.Right}, Placement: model.WholeChange}}),
	}
}
