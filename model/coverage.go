package model

import "slices"

// Coverage says how much of a change a model read.
type Coverage struct {
	Files    int    `json:"files"`    // every changed file
	Reviewed int    `json:"reviewed"` // those that the model read whole
	Skipped  []Skip `json:"skipped,omitempty"`
	// Model names the model that read them, and is empty when none did.
	Model string `json:"model,omitempty"`
	// ChecksOnly is set when the user chose to review without a model.
	ChecksOnly bool `json:"checks_only,omitempty"`
	// Viewed is set when the user has viewed all that needed reading and no model read.
	Viewed bool `json:"-"`
}

// A Skip is a file that the model did not read whole.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Unread is set when the file needed reading, unlike a generated one.
	Unread bool `json:"unread,omitempty"`
}

// Suffices reports whether a verdict may be better than INCOMPLETE.
func (c Coverage) Suffices() bool { return c.ChecksOnly || c.Viewed || c.Complete() }

// Complete reports whether a model read every file that needed reading.
func (c Coverage) Complete() bool {
	return c.Reviewed+len(c.Skipped) >= c.Files &&
		!slices.ContainsFunc(c.Skipped, func(s Skip) bool { return s.Unread })
}
