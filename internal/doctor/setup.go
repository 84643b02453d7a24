package doctor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// A SetupStep is what stands between the user and a working model.
type SetupStep int

// The steps. The three that concern Ollama come in this order.
const (
	ModelReady SetupStep = iota
	ModelOff
	InstallOllama
	StartOllama
	PullModel
	MendSettings
)

// A ModelStatus says whether a model can be used and, if not, what comes next.
type ModelStatus struct {
	Step SetupStep
	// Info describes the model that is ready.
	Info llm.Info
	// Automatic is set when the settings let that model start by itself.
	Automatic bool
	// Wanted is the model to pull.
	Wanted string
	// Problem is why no model can be used.
	Problem error
	// Agents could be the model instead, while Ollama is not ready.
	Agents []provider.AgentProgram
}

// PullProgress says how far a model's download has come.
type PullProgress = provider.Progress

// CheckModel finds the next step towards a working model. It starts nothing,
// downloads nothing and sends no prompt.
func CheckModel(ctx context.Context, a *app.App) ModelStatus {
	if a.Settings.Model == config.NoModel {
		return ModelStatus{Step: ModelOff}
	}
	client, err := a.Model(ctx)
	if err == nil {
		info := client.Info()
		auto := a.Settings.AutoReview
		return ModelStatus{Step: ModelReady, Info: info, Automatic: auto == "always" || (auto == "local" && info.Local)}
	}
	status := ModelStatus{Step: MendSettings, Problem: err, Wanted: cmp.Or(a.Settings.Model, provider.SuggestedModel)}
	switch {
	case errors.Is(err, provider.ErrNotPulled):
		status.Step = PullModel
	case errors.Is(err, llm.ErrUnreachable) && a.Settings.Provider == provider.Ollama && provider.OllamaIsLocal(a.ProviderConfig("")):
		status.Step = StartOllama
		if _, err := exec.LookPath("ollama"); err != nil {
			status.Step = InstallOllama
		}
	}
	if status.Step != MendSettings {
		status.Agents = provider.InstalledAgents()
	}
	return status
}

// Installed names the programs on the PATH that can run a model.
func Installed() []string {
	var titles []string
	for _, agent := range provider.InstalledAgents() {
		titles = append(titles, agent.Title)
	}
	if _, err := exec.LookPath("ollama"); err == nil {
		titles = append(titles, "Ollama")
	}
	return titles
}

// StopOffering keeps the workbench from offering a model again. Unlike turning
// the model off, it lets no unread code pass.
func StopOffering() error { return config.Save("offer_model", "false") }

// OllamaInstallCommand is the one command that installs Ollama on this system.
func OllamaInstallCommand() string {
	switch runtime.GOOS {
	case "darwin":
		return "brew install ollama"
	case "windows":
		return "winget install Ollama.Ollama"
	}
	return "curl -fsSL https://ollama.com/install.sh | sh"
}

// RunOllama starts the installed Ollama and returns its process id. It stays
// on afterwards, with its log beside the store.
func RunOllama(ctx context.Context, a *app.App) (pid int, err error) {
	if err := os.MkdirAll(a.DataDir, 0o700); err != nil {
		return 0, err
	}
	log, err := os.OpenFile(filepath.Join(a.DataDir, "ollama.log"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return 0, err
	}
	defer log.Close()
	return provider.StartOllama(ctx, a.ProviderConfig(""), log)
}

// Pull has Ollama download a model.
func Pull(ctx context.Context, a *app.App, model string, report func(PullProgress)) error {
	return provider.PullModel(ctx, a.ProviderConfig(model), report)
}
