package fakemodel

import (
	"encoding/json"
	"hash/fnv"
	"net/http"
	"slices"
	"strings"
)

const bytesPerToken = 4

func tokens(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }

// A Request is a chat request, whichever protocol brought it.
type Request struct {
	Model    string
	Messages []Message // with the roles system, user, assistant and tool
	Schema   json.RawMessage
	Tools    []string
	// ContextTokens is the context that Ollama gave it.
	ContextTokens   int
	MaxOutputTokens int
	// Truncated is set when Ollama cut the prompt without saying so.
	Truncated bool

	Header http.Header
	Body   string
}

// A Message is one turn of a Request.
type Message struct{ Role, Text string }

// Prompt returns the text of every message.
func (r Request) Prompt() string {
	var prompt strings.Builder
	for _, m := range r.Messages {
		prompt.WriteString(m.Text + "\n")
	}
	return prompt.String()
}

// Wants reports whether the request's schema has a top-level property.
func (r Request) Wants(property string) bool {
	_, ok := parseSchema(r.Schema).Properties[property]
	return ok
}

// A Reply is what the server does with a Request.
type Reply struct {
	Text  string
	Calls []Call
	Stop  Stop
	// Status, when set, fails the request with Text as the message.
	Status int
	// Code is the failure's type and code, in OpenAI's protocols.
	Code string
	// Until, when set, holds the reply until it is closed or the client leaves.
	Until <-chan struct{}
}

// A Call asks for a tool. Arguments is a JSON object.
type Call struct{ Name, Arguments string }

// A Stop is how an answer ends.
type Stop int

// The ways for an answer to end.
const (
	Finished Stop = iota
	Cut           // at the output limit
	Dropped       // the stream ends with no last event
	Crashed       // an error arrives within the stream
	Refused       // by a hosted model
)

// Text is a reply of plain text.
func Text(text string) Reply { return Reply{Text: text} }

// JSON is a reply that encodes value.
func JSON(value any) Reply {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return Reply{Text: string(text)}
}

// Fail is a reply with an HTTP error.
func Fail(status int, message string) Reply { return Reply{Status: status, Text: message} }

// Hang is a reply that never comes.
func Hang() Reply { return Reply{Until: make(chan struct{})} }

// Nothing is the emptiest answer that fits a request: for a review, no findings.
func Nothing(r Request) Reply {
	if len(r.Schema) == 0 {
		return Text("Nothing to add.")
	}
	return JSON(parseSchema(r.Schema).emptiest())
}

type schema struct {
	Type                 any // a name, or a list of them
	Enum                 []any
	Properties           map[string]schema
	Required             []string
	Items                *schema
	AdditionalProperties *bool
}

func parseSchema(text json.RawMessage) (s schema) {
	_ = json.Unmarshal(text, &s) // no schema has no properties
	return s
}

// strict reports whether every object is closed and requires all it has, as the
// hosted providers demand.
func (s schema) strict() bool {
	if s.Type == "object" && (s.AdditionalProperties == nil || *s.AdditionalProperties) {
		return false
	}
	for name, property := range s.Properties {
		if !slices.Contains(s.Required, name) || !property.strict() {
			return false
		}
	}
	return s.Items == nil || s.Items.strict()
}

func (s schema) emptiest() any {
	if len(s.Enum) > 0 {
		return s.Enum[0]
	}
	switch s.Type {
	case "object":
		value := object{}
		for name, property := range s.Properties {
			value[name] = property.emptiest()
		}
		return value
	case "array":
		return []any{}
	case "string":
		return ""
	case "boolean":
		return false
	case "integer", "number":
		return 0
	}
	return nil
}

// embed counts words into buckets, so texts that share words lie close.
func embed(text string) []float32 {
	vector := make([]float32, 256)
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		hash := fnv.New32a()
		hash.Write([]byte(word))
		vector[hash.Sum32()%uint32(len(vector))]++
	}
	return vector
}
