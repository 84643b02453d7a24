// Package llm says what a language model offers: chat with a schema, tools and
// embeddings. Package provider opens clients for the real ones.
//
// A Reply is always whole, and holds none of the thinking that led to it.
// A prompt that does not fit, or an answer that was cut short, is an error
// and never a shorter text. Transient faults are retried by the client, so
// callers need no loop of their own; whether an answer keeps to its schema is
// theirs to check. Clients are safe for concurrent use.
package llm

import (
	"context"
	"encoding/json"
)

// A Client talks to one model.
type Client interface {
	// Info describes the model. It does not change.
	Info() Info
	// Chat asks for the model's next message. The Reply's Usage is set even
	// with an error, when the server reported it.
	Chat(context.Context, Request) (Reply, error)
}

// An Embedder turns texts into vectors whose cosine measures likeness.
type Embedder interface {
	// Model names the model. Vectors of different models do not compare.
	Model() string
	// Embed returns one vector for each text, in order.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Info describes a model and where it runs.
type Info struct {
	Provider string
	Model    string
	// Host is where prompts go, for showing to the user.
	Host string
	// Local is set when prompts stay on this machine.
	Local bool
	// Tools is set when the model can call tools.
	Tools bool
	// RunsTools is set when the model, as a coding agent does, uses its tools
	// through Request.Serve before it answers. A Reply then holds no Calls.
	RunsTools bool
	// Parameters counts the model's weights, or is 0 when the server does not say.
	Parameters int64
	// ContextTokens is the room for a prompt and its answer together.
	ContextTokens int
	// MaxOutputTokens is the longest answer that is asked for.
	MaxOutputTokens int
	// Caveat, if any, tells the user what keeps the model from doing its best.
	Caveat string
}

// A Request is a conversation so far. Unless the model RunsTools, it has a Schema
// or Tools, never both: some servers drop tool calls when given a schema.
type Request struct {
	System   string
	Messages []Message
	// Schema is the JSON Schema of an object that the answer should be. To suit
	// every provider it must require every property, set additionalProperties
	// to false, and have no oneOf or recursion; Anthropic refuses bounds too.
	// Repeat it in the prompt: some servers ignore it.
	Schema json.RawMessage
	Tools  []Tool
	// Serve answers a call of one of the Tools, for a model that RunsTools. It is
	// given one call at a time, and none once Chat has returned.
	Serve func(context.Context, ToolCall) string
}

// A Role says who a Message is from.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// A Message is one turn of a conversation.
type Message struct {
	Role Role
	Text string
	// Calls are the tools that the Assistant asks for.
	Calls []ToolCall
	// Results, in a User message, answer every call of the message before it.
	Results []ToolResult

	// Native is the provider's own form of an answer, such as thinking blocks,
	// which must go back to it unchanged. Only the provider reads it.
	Native any
}

// A Tool is a function that the model may ask for.
type Tool struct {
	Name        string
	Description string
	// Parameters is the JSON Schema of an object.
	Parameters json.RawMessage
}

// A ToolCall is the model's request to run a Tool.
type ToolCall struct {
	ID   string
	Name string
	// Arguments are as the model wrote them, and may not be valid JSON.
	Arguments json.RawMessage
}

// A ToolResult is what a ToolCall gave.
type ToolResult struct {
	Call ToolCall
	Text string
}

// A Reply is the model's next message. To go on with the conversation, append
// its Message to the Request as it is.
type Reply struct {
	Message
	Usage Usage
}

// Usage counts tokens.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Add returns the sum of two counts.
func (u Usage) Add(other Usage) Usage {
	return Usage{u.InputTokens + other.InputTokens, u.OutputTokens + other.OutputTokens}
}
