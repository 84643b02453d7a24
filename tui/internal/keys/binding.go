// Package keys turns key presses into actions.
//
// One Binding is the whole record of an action: dispatch, the footer, help, the
// palette, remapping and the key reference all read it, so they cannot disagree.
package keys

import "cmp"

// A Scope is a situation in which a binding applies. Its value is the heading
// that the binding has in help, unless it names a Group.
type Scope string

// The scopes that features share. A pane's own keys get a scope of their own.
const (
	// Always applies everywhere.
	Always Scope = "Everywhere"
	// Global applies everywhere but where text is typed.
	Global Scope = "General"
	// Typing applies wherever text is typed.
	Typing Scope = "While typing"
	// Diff applies while no pane has the focus.
	Diff Scope = "Reviewing"
	// Finding applies in the diff, and in any pane that selects findings.
	Finding Scope = "Findings"
	// Comments applies on the pull request's page of general comments.
	Comments Scope = "General comments"
	// Pane applies while a pane has the focus.
	Pane Scope = "Lists and panes"
	// Prompt applies while one line is being typed, as in the palette.
	Prompt Scope = "Prompts"
)

// A Rank orders the hints in the footer. Most have the rank 0.
type Rank int

const (
	// Leading is for a hint that shows only when it is the next thing to do.
	Leading Rank = -1
	// Minor is for one that a review can do without.
	Minor Rank = 1
)

// A Binding is one thing that the user can do.
type Binding struct {
	// Name is how settings refer to the action, so it never changes.
	Name  string
	Scope Scope
	// Group is the heading in help, when the scope's own is too broad.
	Group string
	// Keys are as Bubble Tea spells them. With none, it is in the palette only.
	Keys []string
	// Help is a short phrase in lower case.
	Help string
	// Hint is a word or two for the footer, where it shows while available.
	Hint string
	// HintWhen, if set, keeps the hint for the times when it is worth its room.
	HintWhen func() bool
	// Rank says which hints get the footer's room first.
	Rank Rank
	// Rehint, if set, gives the hint that suits the selection better, or "".
	Rehint func() string
	// Disabled says in a sentence why the action cannot run now, or returns "".
	Disabled func() string
	Run      func()
}

// Unavailable says why the action cannot run now, or returns "".
func (b Binding) Unavailable() string {
	if b.Disabled == nil {
		return ""
	}
	return b.Disabled()
}

// Heading is the title under which help lists the binding.
func (b Binding) Heading() string { return cmp.Or(b.Group, string(b.Scope)) }

// Key is the key to show for the action, or "" if it has none.
func (b Binding) Key() string {
	if len(b.Keys) == 0 {
		return ""
	}
	return b.Keys[0]
}
