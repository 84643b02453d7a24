package report

import (
	"github.com/gh-grippy/gh-grippy/internal/git/hook"
	"github.com/gh-grippy/gh-grippy/internal/prepush"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Hook is what hook install and hook uninstall print.
type Hook = hook.Result

// A Push is the check of one pushed ref, as hook run prints it.
type Push struct {
	Branch   string         `json:"branch"`
	Base     *string        `json:"base"`
	Head     string         `json:"head"`
	Commits  int            `json:"commits"`
	Blocking []Finding      `json:"blocking"`
	Warnings []Finding      `json:"warnings"`
	Buried   []BuriedSecret `json:"buried_secrets"`
	Coverage Coverage       `json:"coverage"`
	Unread   []Skip         `json:"unread"`
}

// A BuriedSecret is one that a pushed commit adds and a later one removes.
type BuriedSecret struct {
	Commit string `json:"commit"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Title  string `json:"title"`
}

// NewPushes reports the checks of a push, one for each ref.
func NewPushes(checks []prepush.Check) []Push { return each(checks, newPush) }

func newPush(c prepush.Check) Push {
	return Push{
		Branch: c.Branch, Base: orNull(c.Base), Head: c.Head, Commits: c.Commits,
		Blocking: NewFindings(c.Blocking),
		Warnings: NewFindings(c.Warnings),
		Buried:   each(c.Buried, func(s prepush.BuriedSecret) BuriedSecret { return BuriedSecret(s) }),
		Coverage: newCoverage(c.Coverage),
		Unread:   each(c.Unread, func(s model.Skip) Skip { return Skip(s) }),
	}
}
