package setup

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/doctor"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func (f *feature) agentTitles() []string {
	var titles []string
	for _, agent := range f.status.Agents {
		titles = append(titles, agent.Title)
	}
	return titles
}

// choose lists the installed agents, and Ollama's next step.
func (f *feature) choose() {
	agents := f.status.Agents
	var choices []widget.Choice
	for _, agent := range agents {
		choices = append(choices, widget.Choice{Label: agent.Title, Detail: "your account; code goes to its provider"})
	}
	_, next := f.step()
	if f.status.Step == doctor.InstallOllama {
		next = "not installed"
	}
	choices = append(choices, widget.Choice{Label: "Ollama", Detail: next + "; code stays here"})
	widget.Pick(f.w, "The model that reviews", choices, func(index int) {
		if index == len(agents) {
			f.takeStep()
			return
		}
		f.useAgent(agents[index].Name, agents[index].Title)
	})
}

// useAgent sends nothing yet: a model elsewhere waits for its key.
func (f *feature) useAgent(program, title string) {
	if err := f.w.App.UseAgent(program); err != nil {
		f.w.Fail(err)
		return
	}
	f.check(func() {
		f.w.Notify(fmt.Sprintf("%s is the model from now on. %s has it review the change.", title, f.w.Keys.Key("review")))
	})
}
