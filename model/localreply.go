package model

import "time"

// A LocalReply is a message on a finding that stays on this machine.
type LocalReply struct {
	// Agent names who wrote it, and is empty for the user.
	Agent     string    `json:"agent,omitempty"`
	Body      string    `json:"body,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	// Claim is set when the agent says that the finding is dealt with.
	Claim bool `json:"claim,omitempty"`
}
