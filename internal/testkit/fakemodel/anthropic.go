package fakemodel

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/protocol/eventstream"
)

const thinkingSignature = "signed-thinking"

type anthropicBlock struct {
	Type, Text, ID, Signature string
	ToolUseID                 string `json:"tool_use_id"`
	Content                   []anthropicBlock
}

type anthropicRequest struct {
	Model     string
	Version   string `json:"anthropic_version"`
	Stream    bool
	MaxTokens int `json:"max_tokens"`
	System    []anthropicBlock
	Messages  []struct {
		Role    string
		Content []anthropicBlock
	}
	Tools []struct {
		Name        string
		InputSchema schema `json:"input_schema"`
	}
	OutputConfig struct {
		Format struct{ Schema json.RawMessage }
	} `json:"output_config"`
	Temperature, Thinking any
}

// A wire is how the Messages API travels: directly, or through Bedrock.
type wire struct {
	contentType string
	denied      int
	authorized  func(*http.Request) bool
	wellFormed  func(*http.Request, anthropicRequest) bool
	failure     func(message string) object
	emit        func(io.Writer, object)
}

var direct = wire{
	contentType: "text/event-stream",
	denied:      http.StatusUnauthorized,
	authorized:  func(from *http.Request) bool { return from.Header.Get("Authorization") == "Bearer "+Key },
	wellFormed: func(from *http.Request, r anthropicRequest) bool {
		return from.Header.Get("Anthropic-Version") != "" && r.Stream
	},
	failure: func(message string) object {
		return object{"type": "error", "error": object{"type": "api_error", "message": message}}
	},
	emit: func(w io.Writer, event object) {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], JSON(event).Text)
	},
}

var throughBedrock = wire{
	contentType: "application/vnd.amazon.eventstream",
	denied:      http.StatusForbidden,
	authorized: func(from *http.Request) bool {
		given := from.Header.Get("Authorization")
		signed := strings.HasPrefix(given, "AWS4-HMAC-SHA256 Credential="+Key+"/") && strings.Contains(given, "/bedrock/aws4_request")
		return signed || given == "Bearer "+Key
	},
	wellFormed: func(_ *http.Request, r anthropicRequest) bool { return r.Version != "" && r.Model == "" && !r.Stream },
	failure:    func(message string) object { return object{"message": message} },
	emit: func(w io.Writer, event object) {
		var headers eventstream.Headers
		headers.Set(":message-type", eventstream.StringValue("event"))
		headers.Set(":event-type", eventstream.StringValue("chunk"))
		payload := JSON(object{"bytes": []byte(JSON(event).Text)}).Text
		_ = eventstream.NewEncoder().Encode(w, eventstream.Message{Headers: headers, Payload: []byte(payload)})
	},
}

func (s *Server) routeAnthropic(mux *http.ServeMux) {
	mux.HandleFunc("POST /v1/messages", s.messages(direct))
	mux.HandleFunc("POST /model/{model}/invoke-with-response-stream", s.messages(throughBedrock))
}

func (s *Server) messages(via wire) http.HandlerFunc {
	return func(w http.ResponseWriter, from *http.Request) {
		fail := func(status int, message string) {
			w.Header().Set("Retry-After-Ms", "1")
			send(w, status, via.failure(message))
		}
		var r anthropicRequest
		body, _ := io.ReadAll(from.Body) // a short body fails to parse
		if err := json.Unmarshal(body, &r); err != nil || !via.wellFormed(from, r) {
			fail(http.StatusBadRequest, fmt.Sprint("malformed request: ", err))
			return
		}
		request := r.common()
		request.Model = r.Model + from.PathValue("model")
		request.Header = from.Header
		request.Body = string(body)
		s.log(request)

		if m, installed := s.model(request.Model); !via.authorized(from) {
			fail(via.denied, "invalid credentials")
		} else if !installed {
			fail(http.StatusNotFound, "model: "+request.Model)
		} else if problem := r.problem(request, m); problem != "" {
			fail(http.StatusBadRequest, problem)
		} else if reply := s.reply(from, request); reply.Status != 0 {
			fail(reply.Status, reply.Text)
		} else {
			w.Header().Set("Content-Type", via.contentType)
			for _, event := range anthropicEvents(request, reply) {
				via.emit(w, event)
			}
		}
	}
}

func (r anthropicRequest) common() Request {
	request := Request{Schema: r.OutputConfig.Format.Schema, MaxOutputTokens: r.MaxTokens}
	add := func(role string, blocks []anthropicBlock) {
		for _, block := range blocks {
			if block.Type == "text" {
				request.Messages = append(request.Messages, Message{role, block.Text})
			}
		}
	}
	add("system", r.System)
	for _, message := range r.Messages {
		for _, block := range message.Content {
			add("tool", block.Content)
		}
		add(message.Role, message.Content)
	}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, tool.Name)
	}
	return request
}

func (r anthropicRequest) problem(request Request, m Model) string {
	switch {
	case r.MaxTokens == 0, r.Temperature != nil, r.Thinking != nil:
		return "max_tokens is required; temperature and thinking are not accepted"
	case m.can("no-schema") && len(request.Schema) > 0:
		return "output_config.format: Extra inputs are not permitted"
	case m.can("no-cache") && strings.Contains(request.Body, `"cache_control":`):
		return "system.0.cache_control: Extra inputs are not permitted"
	case !parseSchema(request.Schema).strict():
		return "output_config.format.schema: additionalProperties must be false"
	case regexp.MustCompile(`"(m(in|ax)(Length|imum)|maxItems|oneOf)":`).Match(request.Schema):
		return "output_config.format.schema: bounds and oneOf are not supported"
	case slices.ContainsFunc(request.Messages, func(m Message) bool { return strings.TrimSpace(m.Text) == "" }):
		return "messages: text content blocks must contain non-whitespace text"
	case tokens(request.Prompt()) > m.ContextTokens:
		return fmt.Sprintf("prompt is too long: %d tokens > %d maximum", tokens(request.Prompt()), m.ContextTokens)
	}
	for _, tool := range r.Tools {
		if tool.InputSchema.Type != "object" || tool.InputSchema.Properties == nil {
			return "tools: input_schema must describe an object"
		}
	}
	var unanswered []string
	for _, message := range r.Messages {
		var asked, answered []string
		for _, block := range message.Content {
			switch block.Type {
			case "tool_use":
				asked = append(asked, block.ID)
			case "tool_result":
				answered = append(answered, block.ToolUseID)
			}
		}
		if !slices.Equal(answered, unanswered) {
			return "messages: each tool_use needs its tool_result in the next message"
		}
		unanswered = asked
		if len(asked) > 0 && message.Content[0].Signature != thinkingSignature {
			return "messages: thinking blocks must be passed back unmodified"
		}
	}
	return ""
}

// anthropicEvents streams a reply, after a thinking block as today's models do.
func anthropicEvents(r Request, reply Reply) []object {
	events := []object{{"type": "message_start", "message": object{
		"type": "message", "role": "assistant", "content": []object{}, "usage": object{"input_tokens": tokens(r.Prompt())},
	}}}
	index := 0
	block := func(start object, deltas ...object) {
		events = append(events, object{"type": "content_block_start", "index": index, "content_block": start})
		for _, delta := range deltas {
			events = append(events, object{"type": "content_block_delta", "index": index, "delta": delta})
		}
		events = append(events, object{"type": "content_block_stop", "index": index})
		index++
	}
	block(object{"type": "thinking", "thinking": ""},
		object{"type": "thinking_delta", "thinking": "Let me see."}, object{"type": "signature_delta", "signature": thinkingSignature})
	if reply.Text != "" {
		block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text})
	}
	reason := "end_turn"
	for i, call := range reply.Calls {
		block(object{"type": "tool_use", "id": fmt.Sprint("toolu_", i), "name": call.Name, "input": object{}},
			object{"type": "input_json_delta", "partial_json": call.Arguments})
		reason = "tool_use"
	}
	switch reply.Stop {
	case Dropped:
		return events
	case Crashed:
		return append(events, object{"type": "error", "error": object{"type": "overloaded_error", "message": "Overloaded"}})
	case Cut:
		reason = "max_tokens"
	case Refused:
		reason = "refusal"
	}
	return append(events,
		object{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": object{"output_tokens": tokens(reply.Text)}},
		object{"type": "message_stop"})
}
