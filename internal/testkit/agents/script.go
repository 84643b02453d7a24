package agents

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
)

// CallMCP queues a call of an MCP server's tool, whatever the agent names it.
func (m *Model) CallMCP(server, tool string, arguments map[string]any) {
	flat := "mcp__" + server + "__" + tool
	m.queue(call{
		tools:     []string{flat, "mcp__" + server + "." + tool, server + "_" + tool},
		arguments: func(string) object { return arguments },
		scripted:  flat,
	})
}

// Say replaces Answer with a function of the request's JSON.
func (m *Model) Say(answer func(request string) string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.say = answer
}

// Refuse answers every request with a status and a JSON body.
func (m *Model) Refuse(status int, body string) {
	m.refuse(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body)) // the agent may have left
	})
}

// Hang leaves every request open. It sends on asked when one arrives, and on
// left when the agent drops it.
func (m *Model) Hang() (asked, left <-chan struct{}) {
	const most = 100
	arrived, dropped := make(chan struct{}, most), make(chan struct{}, most)
	m.refuse(func(_ http.ResponseWriter, from *http.Request) {
		arrived <- struct{}{}
		<-from.Context().Done()
		dropped <- struct{}{}
	})
	return arrived, dropped
}

func (m *Model) refuse(with http.HandlerFunc) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.refusal = with
}

func (m *Model) refuses(body []byte) http.HandlerFunc {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.refusal != nil {
		m.requests = append(m.requests, string(body))
	}
	return m.refusal
}

// Tools names every tool that any request offered.
func (m *Model) Tools() []string {
	inScripts := regexp.MustCompile("(?m)^### `?(\\w+)")
	var names []string
	for _, request := range m.Requests() {
		for _, tool := range toolsIn([]byte(request)) {
			names = append(names, tool.String())
			for _, heading := range inScripts.FindAllStringSubmatch(tool.description, -1) {
				names = append(names, heading[1])
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

type offered struct{ namespace, name, description string }

func (o offered) String() string {
	if o.namespace == "" || o.namespace == "functions" {
		return o.name
	}
	return o.namespace + "." + o.name
}

// A toolList is a request, an item of its input, a namespace or one tool.
type toolList struct {
	Type, Name, Description string
	Tools, Input            []toolList
}

func toolsIn(body []byte) []offered {
	var request toolList
	_ = json.Unmarshal(body, &request) // a call's input is no list, and is left out
	listed := request.Tools
	for _, item := range request.Input {
		listed = append(listed, item.Tools...)
	}
	var all []offered
	for _, tool := range listed {
		for _, member := range tool.Tools {
			all = append(all, offered{tool.Name, member.Name, member.Description})
		}
		if tool.Type != "namespace" {
			all = append(all, offered{"", cmp.Or(tool.Name, tool.Type), tool.Description})
		}
	}
	return all
}
