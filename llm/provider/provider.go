// Package provider opens llm clients for Ollama, any OpenAI-compatible server,
// Anthropic, Bedrock, and the user's own coding agent.
//
// A key goes only to the host that it belongs to, and never into an error. A
// transient fault gets three tries in all; a wrong key or a refused connection
// gets one. No model in Ollama's cloud is used unless it is named.
package provider

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/llm"
)

// The names of the providers.
const (
	Ollama    = "ollama"
	Agent     = "agent"
	OpenAI    = "openai"
	Anthropic = "anthropic"
	Bedrock   = "bedrock"
)

// Config chooses a model. Its zero value picks one installed in Ollama.
type Config struct {
	Provider string
	// Model, for an Agent, is claude, codex or opencode, or NAME/MODEL.
	Model string
	// Endpoint replaces the provider's usual base URL. The provider's usual key
	// is not sent there.
	Endpoint string
	// APIKeyEnv names the environment variable that holds the key.
	APIKeyEnv string
	// ForwardsTo names where a server at a loopback address, such as a tunnel,
	// passes prompts on to. Its models are then not local.
	ForwardsTo string
	// ContextTokens is the context to use, if the model can hold that much. Zero
	// suits the kind of provider.
	ContextTokens int
	// MaxOutputTokens bounds an answer. Zero suits the kind of provider.
	MaxOutputTokens int
	// MaxTokensField is what an OpenAI-compatible server calls that bound:
	// max_tokens or max_completion_tokens. Anything else finds out.
	MaxTokensField string
	// Timeout bounds one try.
	Timeout time.Duration
	// RetryWait is the first wait between tries, where the SDK has no backoff.
	RetryWait time.Duration
}

func (c Config) withDefaults() Config {
	c.Provider = cmp.Or(c.Provider, Ollama)
	c.Timeout = cmp.Or(c.Timeout, 5*time.Minute)
	c.RetryWait = cmp.Or(c.RetryWait, 4*time.Second)
	return c
}

// Open returns a client for the configured model. It sends no prompt.
func Open(ctx context.Context, c Config) (llm.Client, error) {
	c = c.withDefaults()
	switch c.Provider {
	case Ollama:
		return openOllama(ctx, c)
	case Agent:
		return openAgent(c)
	case OpenAI:
		return openOpenAI(c)
	case Anthropic:
		return openAnthropic(c)
	case Bedrock:
		return openBedrock(ctx, c)
	}
	return nil, fmt.Errorf("unknown provider %q (valid: %s, %s, %s, %s, %s)", c.Provider, Ollama, Agent, OpenAI, Anthropic, Bedrock)
}

// OpenEmbedder returns an embedder for the model that c names or, with none
// named, for one installed in Ollama. Without one the error is llm.ErrNoModel.
func OpenEmbedder(ctx context.Context, c Config) (llm.Embedder, error) {
	c = c.withDefaults()
	switch {
	case c.Provider == Ollama:
		return openOllamaEmbedder(ctx, c)
	case c.Provider == OpenAI && c.Model != "":
		return openOpenAIEmbedder(c)
	}
	return nil, fmt.Errorf("%w: %s has no embedding model set", llm.ErrNoModel, c.Provider)
}

// Output limits. A small model that starts to repeat itself runs to the limit,
// so a self-hosted one gets little; a vendor's model counts its thinking.
const (
	selfHostedOutputTokens = 2048
	vendorOutputTokens     = 16000
)

// Contexts, unless one is set. Every vendor's model holds that much beside its answer.
const (
	selfHostedContextTokens = 16384
	vendorContextTokens     = 100_000
)

// selfHostedLimits shares a fixed context between the prompt and the answer.
// trained is the most that the model can hold, or 0 if that is not known.
func (c Config) selfHostedLimits(info llm.Info, trained int) llm.Info {
	contextTokens := cmp.Or(c.ContextTokens, selfHostedContextTokens)
	if trained > 0 {
		contextTokens = min(contextTokens, trained)
	}
	info.ContextTokens = contextTokens
	info.MaxOutputTokens = min(cmp.Or(c.MaxOutputTokens, min(selfHostedOutputTokens, contextTokens/4)), contextTokens/2)
	return info
}

// vendorLimits gives the prompt all of ContextTokens: these models hold far more.
func (c Config) vendorLimits(info llm.Info) llm.Info {
	info.MaxOutputTokens = cmp.Or(c.MaxOutputTokens, vendorOutputTokens)
	info.ContextTokens = cmp.Or(c.ContextTokens, vendorContextTokens) + info.MaxOutputTokens
	return info
}
