// Package config reads and writes the user's settings and a repository's
// .grippy.yml.
//
// Settings come from config.yml, then GRIPPY_* variables, then flags. Only the
// user's own settings may name a command, an endpoint or a key.
package config

import (
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// NoModel is the value of Settings.Model that turns the model off.
const NoModel = "none"

// Settings are the user's choices. The tags are the one record of each: yaml
// is its name, and default, oneof, min, max and help drive parsing, the config
// command and the manual.
type Settings struct {
	Provider        string        `yaml:"provider" default:"ollama" oneof:"ollama agent openai anthropic bedrock" help:"Who runs the model. agent is your own coding agent; openai also means any OpenAI-compatible server."`
	Model           string        `yaml:"model" help:"The model that reviews. Empty picks a suitable installed one; none runs the built-in checks only. An agent is claude, codex or opencode, and NAME/MODEL chooses its model."`
	Endpoint        string        `yaml:"endpoint" format:"url" help:"The provider's base URL, when it is not the usual one."`
	APIKeyEnv       string        `yaml:"api_key_env" format:"variable" help:"The environment variable that holds the key for endpoint."`
	ForwardsTo      string        `yaml:"forwards_to" help:"Where a tunnel or proxy on this machine passes prompts on to. Its models then count as hosted."`
	EmbeddingModel  string        `yaml:"embedding_model" help:"The model that compares wordings. Empty picks an installed one; none uses word overlap."`
	Effort          string        `yaml:"effort" default:"normal" oneof:"quick normal deep" help:"How much work the model puts into a review."`
	Strictness      string        `yaml:"strictness" default:"normal" oneof:"relaxed normal strict" help:"How much the model says about naming, docs and typos."`
	Tools           string        `yaml:"tools" default:"auto" oneof:"auto on off" help:"Whether the model may look around the repository. auto allows it for hosted models only."`
	AutoReview      string        `yaml:"auto_review" default:"local" oneof:"local always never" help:"Which models start by themselves in the workbench."`
	OfferModel      bool          `yaml:"offer_model" default:"true" help:"Whether the workbench offers to set up a model while there is none."`
	Concurrency     int           `yaml:"concurrency" default:"0" min:"0" max:"64" help:"Model calls at once. 0 means one for a local model and four for a hosted one."`
	ContextTokens   int           `yaml:"context_tokens" default:"0" min:"1024" help:"The context to ask the model for, if it can hold that much. 0 means 16384 in Ollama and compatible servers, and 100000 elsewhere."`
	MaxOutputTokens int           `yaml:"max_output_tokens" default:"0" min:"0" help:"The longest answer allowed. 0 lets the provider's kind decide."`
	MaxTokensField  string        `yaml:"max_tokens_field" default:"auto" oneof:"auto max_tokens max_completion_tokens" help:"What an OpenAI-compatible server calls the output limit."`
	ModelTimeout    time.Duration `yaml:"model_timeout" default:"5m" min:"1ms" help:"How long one model call may take."`
	RetryWait       time.Duration `yaml:"retry_wait" default:"4s" min:"1ms" help:"The first wait before a failed model call is tried again."`

	Theme string              `yaml:"theme" default:"auto" oneof:"auto dark light" help:"The workbench's colours."`
	Keys  map[string][]string `yaml:"keys" help:"Keys for the workbench's actions, by action name."`

	CacheMegabytes int                `yaml:"cache_megabytes" default:"64" min:"1" help:"The most that cached model answers and embeddings may take."`
	Linters        map[string]Command `yaml:"linters" help:"Commands, by name, that print SARIF or rdjson and run with every local review."`

	// GitHub comes first, so that a variable with a new name wins over the old.
	GitHub GitHub `yaml:"github"`

	Hosts         []Host        `yaml:"hosts" help:"Code hosts other than GitHub, each as {url, kind, token_env}. The kinds are gitlab, azure and gitea."`
	HostTimeout   time.Duration `yaml:"host_timeout" default:"30s" min:"1ms" help:"How long one request to a code host may take."`
	WriteInterval time.Duration `yaml:"write_interval" default:"1s" min:"0s" help:"The pause between writes to a code host. GitHub asks for a second."`

	Submit Submit `yaml:"submit"`
	Hook   Hook   `yaml:"hook"`
	Agent  Agent  `yaml:"agent"`
	Voice  Voice  `yaml:"voice"`
	Watch  Watch  `yaml:"watch"`
}

// A Command is a program and its arguments. It never passes through a shell.
// In settings it is a list, or one string that is split as a shell would.
type Command []string

// FilePlaceholder stands, in a Command, for the path of a file.
const FilePlaceholder = "{file}"

// WithFile returns the command with path in place of each FilePlaceholder.
func (c Command) WithFile(path string) Command {
	filled := make(Command, len(c))
	for i, word := range c {
		filled[i] = strings.ReplaceAll(word, FilePlaceholder, path)
	}
	return filled
}

// A Host is a code host other than GitHub.
type Host struct {
	URL  string         `yaml:"url" json:"url" format:"url" required:"true"`
	Kind model.HostKind `yaml:"kind" json:"kind" oneof:"gitlab azure gitea" required:"true"`
	// TokenEnv is empty to use the sign-in of the host's own command.
	TokenEnv string `yaml:"token_env,omitempty" json:"token_env,omitempty" format:"variable"`
}

// GitHub keeps the older names of two settings. Each reads and sets the field of
// Settings that its tag "means" names.
type GitHub struct {
	Timeout       struct{} `yaml:"timeout" means:"HostTimeout" default:"30s" min:"1ms" help:"Another name for host_timeout."`
	WriteInterval struct{} `yaml:"write_interval" means:"WriteInterval" default:"1s" min:"0s" help:"Another name for write_interval."`
}

// Submit says what review --submit accepts on its own.
type Submit struct {
	MinSeverity   model.Severity `yaml:"min_severity" default:"medium" oneof:"critical high medium low" help:"The least severe finding that review --submit posts."`
	MinConfidence float64        `yaml:"min_confidence" default:"0.5" min:"0" max:"1" help:"The least confident finding that review --submit posts."`
	AllowWaivers  bool           `yaml:"allow_waivers" default:"false" help:"Whether review honours a reply of /grippy waive from someone with write access, other than the author."`
}

// Hook says when the pre-push hook stops a push.
type Hook struct {
	BlockOn        model.Severity `yaml:"block_on" default:"high" oneof:"critical high medium low" help:"The least severe finding that stops a push."`
	BlockUntriaged bool           `yaml:"block_untriaged" default:"false" help:"Whether the model's findings stop a push before you have accepted them."`
	Timeout        time.Duration  `yaml:"timeout" default:"20s" min:"0s" help:"How long a push waits for the model."`
}

// Agent is the coding agent that briefs go to.
type Agent struct {
	Command Command `yaml:"command" help:"The command that takes a brief: on stdin, or as the file that {file} stands for."`
}

// Voice turns speech into comments.
type Voice struct {
	Record     Command `yaml:"record" help:"The command that records to {file} until it is interrupted. Empty uses sox or ffmpeg."`
	Transcribe Command `yaml:"transcribe" help:"The command that prints the words in {file}. Empty uses whisper.cpp."`
	Model      string  `yaml:"model" help:"The path of the whisper.cpp model."`
}

// Watch says how watch reacts to each kind of event.
type Watch struct {
	Notify           []string `yaml:"notify" default:"[changes_requested, checks_failing, review_requested, pushed, commented, replied, approved, checks_passing]" oneof:"changes_requested checks_failing review_requested pushed commented replied approved checks_passing" help:"The events that raise a desktop notification."`
	Sound            []string `yaml:"sound" oneof:"changes_requested checks_failing review_requested pushed commented replied approved checks_passing" help:"The events that make a sound."`
	RespondToChanges bool     `yaml:"respond_to_changes" default:"false" help:"Whether a request for changes is passed to the agent's tmux pane."`
	RespondToChecks  bool     `yaml:"respond_to_checks" default:"false" help:"Whether failing checks are passed to the agent's tmux pane."`
}
