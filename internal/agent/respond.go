package agent

import (
	"cmp"
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// Respond types an event's prompt into the pane of its branch's agent, and names
// that pane. It does nothing, and returns "", unless the settings ask for it and
// a brief has been dispatched to a pane from that branch.
func Respond(ctx context.Context, a *app.App, event watch.Event, settings config.Watch) (string, error) {
	forChanges := event.Kind == watch.ChangesRequested && settings.RespondToChanges
	forChecks := event.Kind == watch.ChecksFailing && settings.RespondToChecks
	wanted := forChanges || forChecks
	if !wanted || event.HeadRepository == nil {
		return "", nil
	}
	db, err := a.Store()
	if err != nil {
		return "", err
	}
	for _, repo := range []model.Repository{event.Ref.Repository, *event.HeadRepository} {
		agent, err := store.Get(ctx, db, store.View{Repository: hosts.Key(repo)}, paneDocument.Keyed(event.HeadBranch).Get)
		if err != nil {
			return "", err
		}
		if agent.ID != "" {
			name := cmp.Or(nameOf([]string{agent.Program}), string(Unnamed))
			return agent.String(), agent.Type(ctx, watch.Prompt(event, name))
		}
	}
	return "", nil
}
