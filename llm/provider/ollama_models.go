package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ollama/ollama/api"
	ollamamodel "github.com/ollama/ollama/types/model"

	"github.com/gh-grippy/gh-grippy/llm"
)

// SuggestedModel is the Ollama model offered to a user who has none.
const SuggestedModel = "qwen3.5:9b"

// ErrNotPulled is the llm.ErrNoModel that PullModel fixes.
var ErrNotPulled = fmt.Errorf("%w in Ollama", llm.ErrNoModel)

// lookupTimeout bounds a question about models, which needs no model to run.
const lookupTimeout = 20 * time.Second

// An installedModel is what Ollama knows of a model.
type installedModel struct {
	name string
	*api.ShowResponse
}

// find returns the named model, or else the best installed one for the job.
func (o *ollama) find(ctx context.Context, name string, job ollamamodel.Capability) (installedModel, error) {
	if name != "" {
		m, err := o.show(ctx, name)
		if errors.Is(err, llm.ErrNoModel) {
			return m, fmt.Errorf("%w: %s is not installed; run `ollama pull %[2]s`", ErrNotPulled, o.quote(name))
		}
		if err == nil && !m.can(job) {
			return m, fmt.Errorf("%w: %s does not do %s; choose another model", llm.ErrNoModel, o.quote(name), job)
		}
		return m, err
	}
	var list *api.ListResponse
	err := o.lookUp(ctx, func(ctx context.Context) (err error) {
		list, err = o.api.List(ctx)
		return err
	})
	if err != nil {
		return installedModel{}, err
	}
	for _, name := range rank(list.Models, job) {
		m, err := o.show(ctx, name)
		if err == nil && m.can(job) && !m.inCloud() {
			return m, nil
		}
		if ctx.Err() != nil || errors.Is(err, llm.ErrTimeout) { // one broken model does not hide the others
			return m, err
		}
	}
	if job == ollamamodel.CapabilityEmbedding {
		return installedModel{}, fmt.Errorf("%w: none that embeds is installed", ErrNotPulled)
	}
	return installedModel{}, fmt.Errorf("%w: no local chat model is installed; run `ollama pull %s`", ErrNotPulled, SuggestedModel)
}

func (o *ollama) show(ctx context.Context, name string) (installedModel, error) {
	m := installedModel{name: name}
	err := o.lookUp(ctx, func(ctx context.Context) (err error) {
		m.ShowResponse, err = o.api.Show(ctx, &api.ShowRequest{Model: name})
		return err
	})
	return m, err
}

func (o *ollama) lookUp(ctx context.Context, ask func(context.Context) error) error {
	return o.once(ctx, new(call), lookupTimeout, func(ctx context.Context) error { return ollamaFault(ask(ctx)) })
}

// rank orders the models that run on the server itself, the likeliest first.
func rank(models []api.ListModelResponse, job ollamamodel.Capability) (names []string) {
	score := chatScore
	if job == ollamamodel.CapabilityEmbedding {
		score = func(m api.ListModelResponse) float64 { return -float64(m.Size) }
	}
	slices.SortFunc(models, func(a, b api.ListModelResponse) int {
		return cmp.Or(cmp.Compare(score(b), score(a)), cmp.Compare(a.Name, b.Name))
	})
	for _, m := range models {
		// These complete text, but cannot follow a request for a review.
		specialised := mentions(m.Name, "guard", "ocr", "rerank", "-base", ":base") && job == ollamamodel.CapabilityCompletion
		if m.RemoteHost == "" && !hasCloudName(m.Name) && !specialised {
			names = append(names, m.Name)
		}
	}
	return names
}

// chatScore prefers the suggested model, then the largest that a laptop runs at
// a bearable pace, with a model trained on code counting double.
func chatScore(m api.ListModelResponse) float64 {
	const laptopBillions = 36
	billions := billionsIn(m.Details.ParameterSize)
	switch {
	case m.Name == SuggestedModel:
		return 3 * laptopBillions
	case billions > laptopBillions:
		return 3 + 1/billions // slow, but still better than a toy
	case mentions(m.Name, "code", "devstral"):
		return 2 * billions
	}
	return billions
}

// billionsIn reads a size such as "3.1B" or "135M".
func billionsIn(size string) float64 {
	var count float64
	var unit string
	if _, err := fmt.Sscanf(size, "%f%s", &count, &unit); err != nil {
		return 0
	}
	return count * map[string]float64{"M": 0.001, "B": 1, "T": 1000}[unit]
}

// hasCloudName reports whether Ollama forwards the model of that name.
func hasCloudName(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	hasTag := strings.Contains(name, ":")
	return strings.HasSuffix(name, ":cloud") || (hasTag && strings.HasSuffix(name, "-cloud"))
}

func (m installedModel) inCloud() bool { return m.RemoteHost != "" || hasCloudName(m.name) }

func (m installedModel) can(job ollamamodel.Capability) bool {
	if len(m.Capabilities) == 0 { // an old server, which does not say
		if mentions(m.name+m.Details.Family, "embed", "bert") {
			return job == ollamamodel.CapabilityEmbedding
		}
		return job == ollamamodel.CapabilityCompletion
	}
	return slices.Contains(m.Capabilities, job)
}

// trainedContext returns the most that the model can hold, or 0 if unknown.
func (m installedModel) trainedContext() int {
	length, _ := m.ModelInfo[fmt.Sprint(m.ModelInfo["general.architecture"], ".context_length")].(float64)
	return max(0, int(length))
}

// leastThinking turns thinking off, or down where it cannot be off: it is on by
// default, and would spend the whole answer's room and minutes on a laptop.
func (m installedModel) leastThinking() *api.ThinkValue {
	lowIsLeast := m.Thinking.Supports("low") && !m.Thinking.Supports(false)
	if lowIsLeast || m.Details.Family == "gptoss" {
		return &api.ThinkValue{Value: "low"}
	}
	return &api.ThinkValue{Value: false}
}

// schemaCaveat warns of an Ollama before 0.31.2, which ignores the schema of
// most thinking models while their thinking is off. Turning it on would cost
// minutes a chunk, and the prompt repeats the schema, so many answers still fit.
func (o *ollama) schemaCaveat(ctx context.Context, m installedModel) string {
	thinkingIsOff := m.can(ollamamodel.CapabilityThinking) && !m.leastThinking().Bool()
	if !thinkingIsOff || m.inCloud() {
		return ""
	}
	var version string
	err := o.lookUp(ctx, func(ctx context.Context) (err error) {
		version, err = o.api.Version(ctx)
		return err
	})
	if err != nil {
		return "" // a proxy may pass on no more than chat needs
	}
	var major, minor, patch int
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch) // what cannot be read stays 0.0.0, as in a build from source
	numbers := []int{major, minor, patch}
	if slices.Max(numbers) == 0 || slices.Compare(numbers, []int{0, 31, 2}) >= 0 {
		return ""
	}
	return fmt.Sprintf("Update Ollama to 0.31.2 or later: %s does not hold %s to the answer's form, so files may go unread", o.quote(version), o.quote(m.name))
}
