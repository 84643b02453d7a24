package report

import (
	"cmp"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/config"
)

// A Brief is what brief prints.
type Brief = brief.Brief

// A Dispatch is a brief with the agent that it went to, or would go to.
type Dispatch struct {
	Agent      string `json:"agent"`
	Group      int    `json:"group"`
	Groups     int    `json:"groups"`
	Dispatched bool   `json:"dispatched"`
	Brief      Brief  `json:"brief"`
	// Output is the end of what the agent's command printed.
	Output *string `json:"output"`
	// Warning says that the agent is on another branch, or that it did nothing.
	Warning *string `json:"warning"`
}

// NewDispatch reports a dispatch with what came of it. The caller sets Dispatched.
func NewDispatch(d agent.Dispatch, outcome agent.Outcome) Dispatch {
	return Dispatch{
		Agent: d.Agent(), Group: d.Group, Groups: d.Groups, Brief: d.Brief,
		Output: orNull(outcome.Output), Warning: orNull(cmp.Or(outcome.Warning, d.Warning)),
	}
}

// A Verb is one entry of what verbs prints.
type Verb struct {
	Tag         string `json:"tag"`
	Emoji       string `json:"emoji"`
	Label       string `json:"label"`
	Workflow    string `json:"workflow"`
	Instruction string `json:"instruction"`
}

// NewVerbs reports each verb with its workflow's instruction.
func NewVerbs(verbs []config.Verb, workflows map[string]string) []Verb {
	return each(verbs, func(v config.Verb) Verb {
		return Verb{Tag: v.Tag, Emoji: v.Emoji, Label: v.Label, Workflow: v.Workflow, Instruction: workflows[v.Workflow]}
	})
}

// A Transcript is what voice and dispatch --last print.
type Transcript struct {
	Text string `json:"text"`
}
