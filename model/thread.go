package model

import "time"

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

	Resolved   bool   `json:"resolved,omitempty"`
	ResolvedBy string `json:"resolved_by,omitempty"`

	Comments []Comment `json:"comments"` // oldest first
	// Read is the ID of the last comment that the user has seen.
	Read string `json:"read,omitempty"`
}

// A Comment is one message on the code host.
type Comment struct {
	ID        string    `json:"id"` // the host's node id
	URL       string    `json:"url"`
	Author    string    `json:"author"` // empty for a deleted account
	Mine      bool      `json:"mine,omitempty"`
	Body      string    `json:"body"`
	CreatedAt time.Time `json:"created_at"`
	// EditedAt is zero until someone edits it.
	EditedAt time.Time `json:"edited_at,omitzero"`
	// Pending is set while it sits in a review that is not submitted.
	Pending bool `json:"pending,omitempty"`
}
