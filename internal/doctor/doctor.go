// Package doctor checks what the product relies on, and takes the user through
// setting up a model. It changes nothing unless it is asked to start Ollama or to
// pull a model.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief/voice"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// checkupTimeout bounds the checks that wait for a server.
const checkupTimeout = 30 * time.Second

// Health is the result of one Checkup.
type Health string

// The results.
const (
	Healthy Health = "ok"
	// Limited means that a part of the product cannot be used.
	Limited Health = "warning"
	// Broken means that reviewing cannot work.
	Broken Health = "error"
)

// A Checkup is the state of one thing that the product relies on.
type Checkup struct {
	Name   string
	Health Health
	Detail string
	Remedy string // empty when it is healthy
}

type check struct {
	name string
	run  func() Checkup
}

// Run checks everything that the product relies on. settingsErr is what went
// wrong in reading the settings, if anything did.
func Run(ctx context.Context, a *app.App, settingsErr error) []Checkup {
	ctx, cancel := context.WithTimeout(ctx, checkupTimeout)
	defer cancel()
	checks := slices.Concat([]check{
		{"settings", func() Checkup { return checkSettings(settingsErr) }},
		{"git", func() Checkup { return checkGit(a) }},
		{"store", func() Checkup { return checkStore(ctx, a) }},
	}, hostChecks(ctx, a), []check{
		{"model", func() Checkup {
			if settingsErr != nil { // half-read settings may name the wrong server
				return limited("not checked", "mend the settings first")
			}
			return checkModel(ctx, a)
		}},
		{"installed", checkInstalled},
		{"voice", func() Checkup { return checkVoice(a) }},
	})
	checkups := make([]Checkup, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() {
			checkups[i] = check.run()
			checkups[i].Name = check.name
		})
	}
	running.Wait()
	return checkups
}

func healthy(format string, args ...any) Checkup {
	return Checkup{Health: Healthy, Detail: fmt.Sprintf(format, args...)}
}

func limited(detail, remedy string) Checkup {
	return Checkup{Health: Limited, Detail: detail, Remedy: remedy}
}

func broken(err error, remedy string) Checkup {
	return Checkup{Health: Broken, Detail: err.Error(), Remedy: remedy}
}

func checkSettings(settingsErr error) Checkup {
	path, err := config.Path()
	if err := errors.Join(settingsErr, err); err != nil {
		return broken(err, "edit that line, or run `gh grippy config set NAME VALUE`")
	}
	return healthy("%s", path)
}

func checkGit(a *app.App) Checkup {
	repo, err := a.Repo()
	switch {
	case errors.Is(err, app.ErrNoRepository):
		return healthy("installed; this folder is not in a repository")
	case err != nil:
		return broken(err, "make `git status` work here; git comes from https://git-scm.com/downloads")
	}
	return healthy("repository at %s", repo.Root)
}

func checkStore(ctx context.Context, a *app.App) Checkup {
	db, err := a.Store()
	if err == nil {
		err = db.Check(context.WithoutCancel(ctx))
	}
	if err != nil {
		return broken(err, "to go on meanwhile with an empty store, point XDG_DATA_HOME at another folder")
	}
	return healthy("%s (%s)", db.Path(), humanize.Bytes(uint64(db.Size())))
}

func checkModel(ctx context.Context, a *app.App) Checkup {
	const without = ", so only the built-in checks run"
	status := CheckModel(ctx, a)
	if status.Step == ModelReady && status.Info.Provider != provider.Ollama {
		status.Problem = greetModel(ctx, a)
		if status.Problem != nil {
			status.Step = MendSettings
		}
	}
	orAgent := ""
	if len(status.Agents) > 0 {
		agent := status.Agents[0]
		orAgent = fmt.Sprintf("; or use %s with `gh grippy config set provider agent` and `gh grippy config set model %s`", agent.Title, agent.Name)
	}
	switch status.Step {
	case ModelOff:
		return healthy("turned off by the setting model")
	case InstallOllama:
		return limited("Ollama is not installed"+without, "run `"+OllamaInstallCommand()+"`, then `ollama pull "+status.Wanted+"`"+orAgent)
	case StartOllama:
		return limited("Ollama is not running"+without, "run `ollama serve`, or accept the offer in the workbench"+orAgent)
	case PullModel:
		return limited("Ollama has no model to use"+without, "run `ollama pull "+status.Wanted+"`"+orAgent)
	case MendSettings:
		return limited(status.Problem.Error(), "`gh grippy config list` shows the provider, model and endpoint in use")
	}
	where := "code goes to " + status.Info.Host
	if status.Info.Local {
		where = "code stays on this machine"
	}
	detail := fmt.Sprintf("%s through %s; %s", status.Info.Model, status.Info.Provider, where)
	if status.Info.Caveat != "" {
		return limited(detail, status.Info.Caveat)
	}
	return healthy("%s", detail)
}

func checkInstalled() Checkup {
	return healthy("%s", cmp.Or(strings.Join(Installed(), ", "), "neither Ollama nor a coding agent"))
}

// greetModel sends one short prompt, the only way to try a hosted model's name
// and key together.
func greetModel(ctx context.Context, a *app.App) error {
	client, err := a.Model(ctx)
	if err == nil {
		_, err = client.Chat(ctx, llm.Request{Messages: []llm.Message{{Role: llm.User, Text: "Reply with the word OK."}}})
	}
	if errors.Is(err, llm.ErrAnswerCut) {
		return nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%w (%s)", llm.ErrTimeout, checkupTimeout)
	}
	return err
}

func checkVoice(a *app.App) Checkup {
	programs, err := a.Voice().Check()
	if missing, ok := errors.AsType[*voice.MissingError](err); ok {
		return limited(missing.Problem(), missing.Remedy())
	}
	return healthy("%s", programs)
}
