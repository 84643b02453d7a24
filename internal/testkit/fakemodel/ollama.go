package fakemodel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
)

// ollamaDefaultContext is what Ollama gives a request that asks for no size.
const ollamaDefaultContext = 4096

type ollamaRequest struct {
	Model    string
	Messages []struct{ Role, Content string }
	Input    []string
	Format   json.RawMessage
	Tools    []struct{ Function struct{ Name string } }
	Think    any
	Truncate *bool
	Options  struct {
		NumCtx     int `json:"num_ctx"`
		NumPredict int `json:"num_predict"`
	}

	http *http.Request
	body string
}

func (s *Server) routeOllama(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Ollama is running") })
	mux.HandleFunc("GET /api/version", s.ollamaVersion)
	mux.HandleFunc("GET /api/tags", s.ollamaTags)
	mux.HandleFunc("POST /api/pull", s.ollamaPull)
	mux.HandleFunc("POST /api/show", s.withModel(ollamaShow))
	mux.HandleFunc("POST /api/chat", s.withModel(s.ollamaChat))
	mux.HandleFunc("POST /api/embed", s.withModel(ollamaEmbed))
}

func ollamaError(w http.ResponseWriter, status int, format string, args ...any) {
	send(w, status, object{"error": fmt.Sprintf(format, args...)})
}

func readOllama(w http.ResponseWriter, from *http.Request) (r ollamaRequest, ok bool) {
	body, _ := io.ReadAll(from.Body) // a short body fails to parse
	if err := json.Unmarshal(body, &r); err != nil {
		ollamaError(w, http.StatusBadRequest, "%v", err)
		return r, false
	}
	r.http = from
	r.body = string(body)
	return r, true
}

func (s *Server) withModel(handle func(http.ResponseWriter, ollamaRequest, Model)) http.HandlerFunc {
	return func(w http.ResponseWriter, from *http.Request) {
		r, ok := readOllama(w, from)
		if !ok {
			return
		}
		if m, ok := s.model(r.Model); ok {
			handle(w, r, m)
		} else {
			ollamaError(w, http.StatusNotFound, "model '%s' not found", r.Model)
		}
	}
}

func (s *Server) ollamaVersion(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	send(w, http.StatusOK, object{"version": s.version})
}

func (s *Server) ollamaTags(w http.ResponseWriter, _ *http.Request) {
	models := []object{}
	for _, m := range s.installed() {
		models = append(models, object{"name": m.Name, "model": m.Name, "remote_host": m.RemoteHost, "details": object{"parameter_size": m.Size}})
	}
	send(w, http.StatusOK, object{"models": models})
}

func ollamaShow(w http.ResponseWriter, _ ollamaRequest, m Model) {
	send(w, http.StatusOK, object{
		"capabilities": m.Capabilities,
		"remote_host":  m.RemoteHost,
		"details":      object{"family": "llama", "parameter_size": m.Size},
		"model_info":   object{"general.architecture": "llama", "llama.context_length": m.ContextTokens},
	})
}

// ollamaPull installs any model whose name does not begin with "missing".
func (s *Server) ollamaPull(w http.ResponseWriter, from *http.Request) {
	r, ok := readOllama(w, from)
	if !ok {
		return
	}
	lines := json.NewEncoder(w)
	_ = lines.Encode(object{"status": "pulling manifest"})
	if strings.HasPrefix(r.Model, "missing") {
		_ = lines.Encode(object{"error": "pull model manifest: file does not exist"})
		return
	}
	s.Install(Model{Name: r.Model})
	for _, line := range []object{
		{"status": "pulling weights", "digest": "sha256:weights", "total": 6_000_000_000},
		{"status": "pulling weights", "digest": "sha256:weights", "total": 6_000_000_000, "completed": 3_000_000_000},
		{"status": "pulling weights", "digest": "sha256:weights", "total": 6_000_000_000, "completed": 6_000_000_000},
		{"status": "pulling template", "digest": "sha256:template", "total": 1000, "completed": 1000},
		{"status": "verifying sha256 digest"},
		{"status": "success"},
	} {
		_ = lines.Encode(line)
	}
}

func ollamaEmbed(w http.ResponseWriter, r ollamaRequest, m Model) {
	tooLong := slices.ContainsFunc(r.Input, func(text string) bool { return tokens(text) > m.ContextTokens })
	switch {
	case !m.can("embedding"):
		ollamaError(w, http.StatusNotImplemented, "this model does not support embeddings")
	case tooLong && !r.truncates():
		ollamaError(w, http.StatusBadRequest, "the input length exceeds the context length")
	default:
		var vectors [][]float32
		for _, text := range r.Input {
			vectors = append(vectors, embed(text))
		}
		send(w, http.StatusOK, object{"model": m.Name, "embeddings": vectors})
	}
}

func (r ollamaRequest) truncates() bool { return r.Truncate == nil || *r.Truncate }

func (s *Server) ollamaChat(w http.ResponseWriter, r ollamaRequest, m Model) {
	request := Request{
		Model: r.Model, Schema: r.Format, Header: r.http.Header, Body: r.body,
		ContextTokens:   min(cmp.Or(r.Options.NumCtx, ollamaDefaultContext), m.ContextTokens),
		MaxOutputTokens: r.Options.NumPredict,
	}
	for _, message := range r.Messages {
		request.Messages = append(request.Messages, Message{message.Role, message.Content})
	}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	tooLong := tokens(request.Prompt()) > request.ContextTokens
	request.Truncated = tooLong && (r.truncates() || m.AlwaysTruncates)
	s.log(request)

	switch {
	case !m.can("completion"):
		ollamaError(w, http.StatusBadRequest, "%q does not support chat", r.Model)
	case len(r.Tools) > 0 && !m.can("tools"):
		ollamaError(w, http.StatusBadRequest, "%s does not support tools", r.Model)
	case r.Think != nil && r.Think != false && !m.can("thinking"):
		ollamaError(w, http.StatusBadRequest, "%q does not support thinking", r.Model)
	case tooLong && !request.Truncated:
		ollamaError(w, http.StatusBadRequest, "the input length exceeds the context length")
	default:
		reply := s.reply(r.http, request)
		if r.Think == nil && m.can("thinking") { // it thinks by default, until it runs out of room
			reply = Reply{Stop: Cut}
		}
		streamOllama(w, request, reply)
	}
}

func streamOllama(w http.ResponseWriter, r Request, reply Reply) {
	if reply.Status != 0 {
		ollamaError(w, reply.Status, "%s", reply.Text)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	lines := json.NewEncoder(w)
	for _, piece := range pieces(reply.Text) {
		_ = lines.Encode(object{"model": r.Model, "message": object{"role": "assistant", "content": piece}, "done": false})
	}
	for i, call := range reply.Calls {
		if len(r.Schema) > 0 { // a format suppresses tool calls
			break
		}
		if !json.Valid([]byte(call.Arguments)) {
			_ = lines.Encode(object{"error": "error parsing tool call: " + call.Arguments})
			return
		}
		function := object{"index": i, "name": call.Name, "arguments": json.RawMessage(call.Arguments)}
		calls := []object{{"id": fmt.Sprint("call_", i), "function": function}}
		_ = lines.Encode(object{"model": r.Model, "message": object{"role": "assistant", "tool_calls": calls}, "done": false})
	}
	last := object{
		"model": r.Model, "message": object{"role": "assistant"}, "done": true, "done_reason": "stop",
		"prompt_eval_count": min(tokens(r.Prompt()), r.ContextTokens), "eval_count": tokens(reply.Text),
	}
	switch reply.Stop {
	case Dropped:
		return
	case Crashed:
		last = object{"error": "model runner has unexpectedly stopped"}
	case Cut:
		last["done_reason"] = "length"
	}
	_ = lines.Encode(last)
}

// pieces cuts an answer as a stream would deliver it.
func pieces(text string) (parts []string) {
	for part := range slices.Chunk([]rune(text), 48) {
		parts = append(parts, string(part))
	}
	return parts
}
