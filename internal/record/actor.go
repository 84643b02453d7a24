package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// An Actor is on whose behalf a use case runs: a coding agent, by its name, or
// else the user.
type Actor string

// User is the person whose review it is.
const User Actor = ""

// ErrUserOnly reports something that an agent may not do.
var ErrUserOnly = errors.New("only the user can do that")

// ParseActor reads an agent's name. The empty one is the user.
func ParseActor(name string) (Actor, error) {
	const longest = 40
	name = strings.TrimSpace(name)
	notInName := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	if len(name) > longest || strings.ContainsFunc(name, notInName) || strings.HasPrefix(name, "-") {
		return User, fmt.Errorf("%.*q cannot name an agent; use up to %[1]d letters, digits, dots, - and _, such as claude", longest, name)
	}
	if strings.EqualFold(name, "you") {
		return User, errors.New(`"you" is how the user's own words are shown; give the agent's name, such as claude`)
	}
	return Actor(name), nil
}

// IsAgent reports whether the actor is anyone but the user.
func (a Actor) IsAgent() bool { return a != User }

// MustBeUser gives ErrUserOnly for an agent, with what it can do instead.
func (a Actor) MustBeUser() error {
	if !a.IsAgent() {
		return nil
	}
	return fmt.Errorf("%w, and you are the agent %s; nothing was changed. "+
		"An agent may read, `add`, `reply ID --body T` and `mark ID fixed --body T`; ask the user for anything else", ErrUserOnly, a)
}
