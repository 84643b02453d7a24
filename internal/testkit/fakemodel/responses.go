package fakemodel

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
)

type responsesRequest struct {
	Model, Instructions string
	Input               []struct {
		Type, Role, Output string
		Content            any
		CallID             string `json:"call_id"`
		Encrypted          string `json:"encrypted_content"`
	}
	Tools   []struct{ Type, Name string }
	Include []string
	Store   *bool
	Text    struct {
		Format struct{ Schema json.RawMessage }
	}
	Temperature     *float64
	MaxOutputTokens int `json:"max_output_tokens"`
}

// openAIResponses serves the Responses API, for a client that stores nothing there.
func (s *Server) openAIResponses(w http.ResponseWriter, from *http.Request) {
	var r responsesRequest
	body, _ := io.ReadAll(from.Body) // a short body fails to parse
	if err := json.Unmarshal(body, &r); err != nil {
		openAIError(w, http.StatusBadRequest, err.Error())
		return
	}
	request := r.common()
	request.Header = from.Header
	request.Body = string(body)
	s.log(request)

	if m, installed := s.model(r.Model); from.Header.Get("Authorization") != "Bearer "+Key {
		openAIError(w, http.StatusUnauthorized, "Incorrect API key provided")
	} else if !installed {
		openAIFailure(w, Reply{Status: http.StatusBadRequest, Code: "model_not_found", Text: "The requested model does not exist."})
	} else if problem := r.problem(request, m); problem != "" {
		openAIError(w, http.StatusBadRequest, problem)
	} else if reply := s.reply(from, request); reply.Status != 0 {
		openAIFailure(w, reply)
	} else {
		send(w, http.StatusOK, r.response(request, m, reply))
	}
}

func (r responsesRequest) common() Request {
	request := Request{Model: r.Model, Schema: r.Text.Format.Schema, MaxOutputTokens: r.MaxOutputTokens}
	if r.Instructions != "" {
		request.Messages = []Message{{"system", r.Instructions}}
	}
	for _, item := range r.Input {
		if text, ok := item.Content.(string); ok {
			request.Messages = append(request.Messages, Message{item.Role, text})
		} else if item.Type == "function_call_output" {
			request.Messages = append(request.Messages, Message{"tool", item.Output})
		}
	}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, tool.Name)
	}
	return request
}

func (r responsesRequest) problem(request Request, m Model) string {
	switch {
	case m.can("thinking") && r.Temperature != nil:
		return "Unsupported parameter: 'temperature' is not supported with this model."
	case !m.can("thinking") && len(r.Include) > 0:
		return "Encrypted content is not supported with this model."
	case !parseSchema(request.Schema).strict():
		return "Invalid schema: 'additionalProperties' must be false, and 'required' must list every property."
	case slices.Contains(request.Tools, ""):
		return "Missing required parameter: 'tools[0].name'."
	case tokens(request.Prompt()) > m.ContextTokens:
		return "Your input exceeds the context window of this model."
	}
	var asked, answered []string
	thought := !m.can("thinking")
	for _, item := range r.Input {
		switch item.Type {
		case "reasoning":
			thought = item.Encrypted == thinkingSignature
		case "function_call":
			asked = append(asked, item.CallID)
		case "function_call_output":
			answered = append(answered, item.CallID)
		}
	}
	if len(asked) > 0 && !thought {
		return "An item was provided without its required 'reasoning' item."
	}
	if !slices.Equal(asked, answered) {
		return "No output found for a call_id."
	}
	return ""
}

func (r responsesRequest) response(request Request, m Model, reply Reply) object {
	output := []object{}
	if m.can("thinking") {
		thought := object{"type": "reasoning", "id": "rs_0", "summary": []object{}}
		if slices.Contains(r.Include, "reasoning.encrypted_content") {
			thought["encrypted_content"] = thinkingSignature
		}
		output = append(output, thought)
	}
	part := object{"type": "output_text", "text": reply.Text}
	if reply.Stop == Refused {
		part = object{"type": "refusal", "refusal": "I can't help with that."}
	}
	if len(reply.Calls) == 0 {
		output = append(output, object{"type": "message", "role": "assistant", "content": []object{part}})
	}
	for i, call := range reply.Calls {
		output = append(output, object{"type": "function_call", "id": fmt.Sprint("fc_", i), "call_id": fmt.Sprint("call_", i), "name": call.Name, "arguments": call.Arguments})
	}
	response := object{
		"status": "completed", "error": nil, "incomplete_details": nil, "output": output,
		"usage": object{"input_tokens": tokens(request.Prompt()), "output_tokens": tokens(reply.Text)},
	}
	switch reply.Stop {
	case Cut:
		response["status"] = "incomplete"
		response["incomplete_details"] = object{"reason": "max_output_tokens"}
	case Dropped:
		response["status"] = "in_progress"
	case Crashed:
		response["status"] = "failed"
		response["error"] = object{"code": "server_error", "message": "The server had an error"}
	}
	return response
}
