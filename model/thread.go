package model

import (
	"slices"
	"time"
)

// A Thread is a conversation on the code host about one place in a change.
type Thread struct {
	ID  string `json:"id"` // the host's node id
	URL string `json:"url"`

	// Where the host shows it. Line is 0 for a whole file or when Outdated.
	Path      string `json:"path"`
	Side      Side   `json:"side"`
	StartLine int    `json:"start_line,omitempty"`
	Line      int    `json:"line,omitempty"`
	Outdated  bool   `json:"outdated,omitempty"`

	// Where it was written: the lines in OriginalCommit, 0 for a whole file,
	// and the hunk down to the last of them.
	OriginalCommit    string `json:"original_commit,omitempty"`
	OriginalStartLine int    `json:"original_start_line,omitempty"`
	OriginalLine      int    `json:"original_line,omitempty"`
	DiffHunk          string `json:"diff_hunk,omitempty"`

	Resolved   bool   `json:"resolved,omitempty"`
	ResolvedBy string `json:"resolved_by,omitempty"`
	// Declined says that it was resolved as not to be fixed, where a host has that.
	Declined bool `json:"declined,omitempty"`

	Comments []Comment `json:"comments"` // oldest first
	// Read is the ID of the last comment that the user has seen.
	Read string `json:"read,omitempty"`
}

// Unread returns what others have written since the user last read the thread.
// Writing in a thread counts as having read it that far.
func (t Thread) Unread() []Comment {
	start := 0
	for i, c := range t.Comments {
		sentByUser := c.Mine && !c.Pending
		if c.ID == t.Read || sentByUser {
			start = i + 1
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Comments[start:]), func(c Comment) bool { return c.Mine })
}

// A Comment is one message on the code host.
type Comment struct {
	ID        string    `json:"id"` // the host's node id
	URL       string    `json:"url"`
	Author    string    `json:"author"` // empty for a deleted account
	Mine      bool      `json:"mine,omitempty"`
	Bot       bool      `json:"bot,omitempty"` // its author is an app, such as a CI run
	Body      string    `json:"body"`
	CreatedAt time.Time `json:"created_at"`
	// EditedAt is zero until someone edits it.
	EditedAt time.Time `json:"edited_at,omitzero"`
	// Editor is who edited it last.
	Editor string `json:"editor,omitempty"`
	// ReviewID is the review that a comment on a thread belongs to.
	ReviewID string `json:"review_id,omitempty"`
	// Pending is set while it sits in a review that is not submitted.
	Pending bool `json:"pending,omitempty"`
}

// Answers returns the replies of everyone but whoever made the finding.
func (f Finding) Answers() []Comment {
	if f.Thread == nil || len(f.Thread.Comments) == 0 {
		return nil
	}
	opener := f.Thread.Comments[0].Author
	return slices.DeleteFunc(slices.Clone(f.Thread.Comments[1:]), func(c Comment) bool {
		byOpener := opener != "" && c.Author == opener
		onOwnFinding := c.Mine && f.Source != FromThread
		return c.Pending || byOpener || onOwnFinding
	})
}

// DeletedAccount is the name to show for an empty Author, as GitHub does.
const DeletedAccount = "ghost"
