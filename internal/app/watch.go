package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// Poll asks GitHub for the user's pull requests and returns what is new to the
// memory. A poll that fails leaves the memory as it was. It refreshes the inbox too.
func (a *App) Poll(ctx context.Context, memory *watch.Memory) ([]watch.Event, error) {
	listings, err := a.fetchListings(ctx)
	if err != nil {
		return nil, err
	}
	return memory.Observe(listings), nil
}

// Respond types an event's prompt into the pane of its branch's agent, and names
// that pane. It does nothing, and returns "", unless the settings ask for it and
// a brief has been dispatched to a pane from that branch.
func (a *App) Respond(ctx context.Context, event watch.Event, settings config.Watch) (pane string, err error) {
	wanted := event.Kind == watch.ChangesRequested && settings.RespondToChanges ||
		event.Kind == watch.ChecksFailing && settings.RespondToChecks
	if !wanted || event.HeadRepository == nil {
		return "", nil
	}
	db, err := a.store()
	if err != nil {
		return "", err
	}
	for _, repo := range []model.Repository{event.Ref.Repository, *event.HeadRepository} {
		agent, err := store.Get(ctx, db, store.View{Repository: repositoryKey(repo)}, paneDocument.Keyed(event.HeadBranch).Get)
		if err != nil {
			return "", err
		}
		if agent.ID != "" {
			return agent.String(), agent.Type(ctx, watch.Prompt(event))
		}
	}
	return "", nil
}
