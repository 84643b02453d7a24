package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// Model opens the model that the settings choose. It looks afresh each time,
// since the user may have started Ollama or fetched a model meanwhile.
func (a *App) Model(ctx context.Context) (llm.Client, error) {
	if a.Settings.Model == config.NoModel {
		return nil, fmt.Errorf("%w: the setting model is %s", llm.ErrNoModel, config.NoModel)
	}
	return provider.Open(ctx, a.ProviderConfig(a.Settings.Model))
}

// Model is the App's, if the session's code may go to it.
func (s *Session) Model(ctx context.Context) (llm.Client, error) {
	client, err := s.App.Model(ctx)
	if err != nil {
		return nil, err
	}
	rules, _ := s.Rules()
	return client, MayRead(client.Info(), rules)
}

// MayRead refuses a model elsewhere while the files to keep from it are unknown.
func MayRead(reader llm.Info, rules *review.Rules) error {
	if reader.Local || rules == nil || rules.Unknown == nil {
		return nil
	}
	nextStep := "open the change again once that can be read"
	if errors.As(rules.Unknown, new(*config.Error)) {
		nextStep = "mend that on the base branch"
	}
	return fmt.Errorf("no code goes to %s while the files to ignore are unknown: %w; %s", reader.Host, rules.Unknown, nextStep)
}

// Embedder opens the model that compares wordings. Without one, word overlap
// does the job, so the reason is left for doctor to give.
func (a *App) Embedder(ctx context.Context) (llm.Embedder, bool) {
	if a.Settings.Model == config.NoModel || a.Settings.EmbeddingModel == config.NoModel {
		return nil, false
	}
	embedder, err := provider.OpenEmbedder(ctx, a.ProviderConfig(a.Settings.EmbeddingModel))
	return embedder, err == nil
}

// UseAgent makes a coding agent the model, now and in the user's settings.
func (a *App) UseAgent(name string) error {
	if err := config.Save("provider", provider.Agent); err != nil {
		return err
	}
	if err := config.Save("model", name); err != nil {
		return err
	}
	a.chosenAgent.Store(&name)
	return nil
}

// ProviderConfig is the settings as a provider takes them, for one model.
func (a *App) ProviderConfig(model string) provider.Config {
	s := a.Settings
	if name := a.chosenAgent.Load(); name != nil {
		s.Provider = provider.Agent
		model = *name
	}
	return provider.Config{
		Provider: s.Provider, Model: model, Endpoint: s.Endpoint, APIKeyEnv: s.APIKeyEnv, ForwardsTo: s.ForwardsTo,
		ContextTokens: s.ContextTokens, MaxOutputTokens: s.MaxOutputTokens, MaxTokensField: s.MaxTokensField,
		Timeout: s.ModelTimeout, RetryWait: s.RetryWait,
	}
}
