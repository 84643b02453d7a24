package cli

import (
	"context"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// rescueStore is the work of doctor --rescue.
func (e *env) rescueStore(ctx context.Context, a *app.App) error {
	if err := a.Actor.MustBeUser(); err != nil {
		return err
	}
	rescued, err := store.Rescue(ctx, a.DataDir)
	if rescued.Damaged != "" {
		e.tell("The damaged store is now %s.", rescued.Damaged)
	}
	switch {
	case err != nil:
		return err
	case rescued.Damaged == "":
		e.tell("The store is sound, and needs no rescue.")
		return nil
	case len(rescued.Partial) > 0:
		e.tell("Not all of these could be read: %s.", strings.Join(rescued.Partial, ", "))
	}
	e.tell("Rescued %s. Run `gh grippy sync` on each open review; that also brings back what you had posted.",
		text.Pluralize(rescued.Findings, "finding"))
	return nil
}
