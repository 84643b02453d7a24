package model

// A DraftKind says what a draft will become when it is saved.
type DraftKind string

// The kinds of draft.
const (
	DraftComment DraftKind = "comment" // a new finding at Anchor
	DraftEdit    DraftKind = "edit"    // new wording for FindingID
	DraftReply   DraftKind = "reply"   // a reply on FindingID's thread
	DraftBody    DraftKind = "body"    // the review's body
	DraftGeneral DraftKind = "general" // a comment on the pull request as a whole
)

// A Draft is text that the user has typed and not yet saved into the review.
type Draft struct {
	ID string `json:"-"`
	// Revision counts saves, which shows when another window wrote in between.
	Revision int `json:"revision"`

	Kind      DraftKind `json:"kind"`
	FindingID string    `json:"finding_id,omitempty"`
	Anchor    Anchor    `json:"anchor,omitzero"`
	Placement Placement `json:"placement,omitempty"`

	Wording
	Severity Severity `json:"severity,omitempty"`
	Verb     string   `json:"verb,omitempty"`
	// Local makes a reply one for the agent, and not for the thread.
	Local bool `json:"local,omitempty"`
	// Base is the wording that an edit began from.
	Base Wording `json:"base,omitzero"`
}
