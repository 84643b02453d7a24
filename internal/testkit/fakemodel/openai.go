package fakemodel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
)

type openAIRequest struct {
	Model    string
	Input    []string
	Messages []struct {
		Role, Content string
		Reasoning     string                `json:"reasoning_content"`
		ToolCallID    string                `json:"tool_call_id"`
		ToolCalls     []struct{ ID string } `json:"tool_calls"`
	}
	Tools               []struct{ Function struct{ Name string } }
	Temperature         *float64
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	ResponseFormat      struct {
		JSONSchema struct{ Schema json.RawMessage } `json:"json_schema"`
	} `json:"response_format"`
}

func (s *Server) routeOpenAI(mux *http.ServeMux) {
	mux.HandleFunc("POST /v1/chat/completions", s.openAIChat)
	mux.HandleFunc("POST /v1/responses", s.openAIResponses)
	mux.HandleFunc("POST /v1/embeddings", s.openAIEmbed)
}

func openAIError(w http.ResponseWriter, status int, message string) {
	openAIFailure(w, Fail(status, message))
}

func openAIFailure(w http.ResponseWriter, reply Reply) {
	w.Header().Set("Retry-After-Ms", "1")
	send(w, reply.Status, object{"error": object{"message": reply.Text, "type": cmp.Or(reply.Code, "invalid_request_error"), "code": reply.Code}})
}

func (s *Server) openAIEmbed(w http.ResponseWriter, from *http.Request) {
	var r openAIRequest
	if err := json.NewDecoder(from.Body).Decode(&r); err != nil {
		openAIError(w, http.StatusBadRequest, err.Error())
		return
	}
	if m, _ := s.model(r.Model); !m.can("embedding") {
		openAIError(w, http.StatusNotFound, "The model does not exist")
		return
	}
	var data []object
	for i, text := range slices.Backward(r.Input) { // only the index tells the order
		data = append(data, object{"index": i, "embedding": embed(text)})
	}
	send(w, http.StatusOK, object{"data": data})
}

func (s *Server) openAIChat(w http.ResponseWriter, from *http.Request) {
	var r openAIRequest
	body, _ := io.ReadAll(from.Body) // a short body fails to parse
	if err := json.Unmarshal(body, &r); err != nil {
		openAIError(w, http.StatusBadRequest, err.Error())
		return
	}
	request := Request{
		Model: r.Model, Schema: r.ResponseFormat.JSONSchema.Schema, Header: from.Header, Body: string(body),
		MaxOutputTokens: max(r.MaxTokens, r.MaxCompletionTokens),
	}
	for _, message := range r.Messages {
		request.Messages = append(request.Messages, Message{message.Role, message.Content})
	}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	s.log(request)

	m, installed := s.model(r.Model)
	// Like a self-hosted server, it takes a request with no key at all.
	if key := from.Header.Get("Authorization"); key != "" && key != "Bearer "+Key {
		openAIError(w, http.StatusUnauthorized, "Incorrect API key provided: "+key)
	} else if !installed {
		openAIError(w, http.StatusNotFound, fmt.Sprintf("The model `%s` does not exist", r.Model))
	} else if problem := r.problem(request, m); problem != "" {
		openAIError(w, http.StatusBadRequest, problem)
	} else {
		sendOpenAI(w, request, s.reply(from, request))
	}
}

func (r openAIRequest) problem(request Request, m Model) string {
	switch {
	case m.can("thinking") && r.MaxTokens > 0:
		return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
	case m.can("thinking") && r.Temperature != nil:
		return "Unsupported value: 'temperature' does not support 0 with this model."
	case m.can("no-schema") && len(request.Schema) > 0:
		return "'response_format' of type 'json_schema' is not supported with this model."
	case !parseSchema(request.Schema).strict():
		return "Invalid schema: 'additionalProperties' must be false, and 'required' must list every property."
	case !m.can("tools") && len(r.Tools) > 0:
		return `"auto" tool choice requires --enable-auto-tool-choice`
	case tokens(request.Prompt())+request.MaxOutputTokens > m.ContextTokens:
		return fmt.Sprintf("This model's maximum context length is %d tokens.", m.ContextTokens)
	}
	unanswered := map[string]bool{}
	for _, message := range r.Messages {
		isResult := message.Role == "tool"
		missingResult := !isResult && len(unanswered) > 0
		strayResult := isResult && !unanswered[message.ToolCallID]
		if missingResult || strayResult {
			return "Each call must be followed by the one message that answers its id."
		}
		if len(message.ToolCalls) > 0 && message.Reasoning != thinkingSignature {
			return "The reasoning_content must be passed back to the API."
		}
		delete(unanswered, message.ToolCallID)
		for _, call := range message.ToolCalls {
			unanswered[call.ID] = true
		}
	}
	return ""
}

func sendOpenAI(w http.ResponseWriter, r Request, reply Reply) {
	message := object{"role": "assistant", "content": reply.Text}
	reason := "stop"
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, object{"id": fmt.Sprint("call_", i), "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
		message["tool_calls"] = calls
		message["reasoning_content"] = thinkingSignature
		reason = "tool_calls"
	}
	switch {
	case reply.Status != 0:
		openAIFailure(w, reply)
		return
	case reply.Stop == Crashed:
		openAIError(w, http.StatusInternalServerError, "The server had an error")
		return
	case reply.Stop == Dropped:
		send(w, http.StatusOK, object{"choices": []object{}})
		return
	case reply.Stop == Cut:
		reason = "length"
	case reply.Stop == Refused:
		message["refusal"] = "I can't help with that."
	}
	send(w, http.StatusOK, object{
		"choices": []object{{"index": 0, "message": message, "finish_reason": reason}},
		"usage":   object{"prompt_tokens": tokens(r.Prompt()), "completion_tokens": tokens(reply.Text)},
	})
}
