package agents

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Answer is what the Model says when it has no call to make.
const Answer = "The scripted model is done."

// A Model streams answers in Anthropic's and OpenAI's protocols. Unlike
// fakemodel it checks nothing, since the requests are not the product's.
type Model struct {
	URL string

	mu       sync.Mutex
	calls    []call
	requests []string
	say      func(request string) string
	refusal  http.HandlerFunc
}

// A call waits for a request that offers one of its tools.
type call struct {
	tools     []string
	arguments func(tool string) object
	// scripted is the tool's name in a script, if it is an MCP server's.
	scripted string
}

func (c call) make(tool offered, next *turn) bool {
	switch {
	case slices.Contains(c.tools, tool.String()):
		next.arguments = string(encode(c.arguments(tool.name)))
	case tool.name == "exec" && c.scripted != "":
		next.script = fmt.Sprintf("text(await tools.%s(%s))", c.scripted, encode(c.arguments(tool.name)))
	default:
		return false
	}
	next.tool = tool.name
	next.namespace = tool.namespace
	return true
}

func startModel(t testing.TB) *Model {
	m := new(Model)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", m.serve(messagesEvents))
	mux.HandleFunc("POST /v1/responses", m.serve(responsesEvents))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// Call queues a call of one of the agent's tools, by that agent's name for it.
func (m *Model) Call(tool string, arguments map[string]any) {
	m.queue(call{tools: []string{tool}, arguments: func(string) object { return arguments }})
}

// Run queues a shell command, for which the agent must ask its user.
func (m *Model) Run(command string) {
	m.queue(call{tools: []string{"Bash", "bash", "exec_command"}, arguments: func(tool string) object {
		if tool == "exec_command" {
			return object{"cmd": command, "sandbox_permissions": "require_escalated", "justification": "It is scripted."}
		}
		return object{"command": command, "description": "Scripted"}
	}})
}

func (m *Model) queue(c call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls = append(m.calls, c)
}

// Requests returns the JSON of every request so far.
func (m *Model) Requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Saw reports whether the JSON of any request holds text.
func (m *Model) Saw(text string) bool {
	return slices.ContainsFunc(m.Requests(), func(body string) bool { return strings.Contains(body, text) })
}

// A turn is a call, or with no tool a text.
type turn struct {
	id, tool, arguments, text string
	// Codex groups tools in a namespace, and most of its models call them from a script.
	namespace, script string
}

func (m *Model) next(body []byte) turn {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, string(body))
	next := turn{id: fmt.Sprint("scripted_", len(m.requests)), text: Answer}
	for _, tool := range toolsIn(body) {
		if len(m.calls) > 0 && m.calls[0].make(tool, &next) {
			m.calls = m.calls[1:]
			return next
		}
	}
	if m.say != nil {
		next.text = m.say(string(body))
	}
	return next
}

func (m *Model) serve(events func(turn) []object) http.HandlerFunc {
	return func(w http.ResponseWriter, from *http.Request) {
		body, _ := io.ReadAll(from.Body) // the agent may have left
		if refuse := m.refuses(body); refuse != nil {
			refuse(w, from)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events(m.next(body)) {
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encode(event))
		}
	}
}

func messagesEvents(t turn) []object {
	block := object{"type": "text", "text": ""}
	delta := object{"type": "text_delta", "text": t.text}
	reason := "end_turn"
	if t.tool != "" {
		block = object{"type": "tool_use", "id": t.id, "name": t.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": t.arguments}
		reason = "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": t.id, "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": usage},
		{"type": "message_stop"},
	}
}

func responsesEvents(t turn) []object {
	item := object{"type": "message", "id": t.id, "role": "assistant", "content": []object{{"type": "output_text", "text": t.text}}}
	if t.tool != "" {
		item = object{"type": "function_call", "call_id": t.id, "name": t.tool, "arguments": t.arguments}
	}
	if t.script != "" {
		item = object{"type": "custom_tool_call", "call_id": t.id, "name": t.tool, "input": t.script}
	}
	if t.namespace != "" {
		item["namespace"] = t.namespace
	}
	return []object{
		{"type": "response.created", "response": object{"id": t.id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": t.id, "usage": object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}}},
	}
}
