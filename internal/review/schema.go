package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A schema lists an object's fields in the order in which the model writes
// them. The order matters: what comes first is what the rest is based on.
type schema []field

// A field is a string unless it says otherwise.
type field struct {
	name, hint string
	integer    bool
	oneOf      []string
	items      schema

	// The rest are bounds, for servers that take them. Least and most count
	// characters or items, and among is a oneOf that the prompt does not list.
	least, most int
	among       []string
}

// encode writes the JSON Schema by hand, since a map would lose the order.
func (s schema) encode(bounded bool) json.RawMessage {
	var properties []string
	names := []string{}
	for _, f := range s {
		properties = append(properties, fmt.Sprintf("%q:%s", f.name, f.encode(bounded)))
		names = append(names, f.name)
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`,
		strings.Join(properties, ","), mustJSON(names))
}

func (f field) encode(bounded bool) string {
	bound := func(keyword string, limit int) string {
		if !bounded || limit == 0 {
			return ""
		}
		return fmt.Sprintf(",%q:%d", keyword, limit)
	}
	switch {
	case f.integer:
		return `{"type":"integer"}`
	case f.oneOf != nil:
		return fmt.Sprintf(`{"type":"string","enum":%s}`, mustJSON(f.oneOf))
	case f.among != nil && bounded:
		return fmt.Sprintf(`{"type":"string","enum":%s}`, mustJSON(f.among))
	case f.items != nil:
		return fmt.Sprintf(`{"type":"array","items":%s%s}`, f.items.encode(bounded), bound("maxItems", f.most))
	}
	return `{"type":"string"` + bound("minLength", f.least) + bound("maxLength", f.most) + "}"
}

// promptText shows the schema as a model reads it best: like the answer itself.
func (s schema) promptText() string {
	var parts []string
	for _, f := range s {
		value := "<" + f.hint + ">"
		switch {
		case f.oneOf != nil:
			value = `"` + strings.Join(f.oneOf, `" | "`) + `"`
		case f.items != nil:
			value = "[" + f.items.promptText() + "]"
		}
		parts = append(parts, fmt.Sprintf("%q: %s", f.name, value))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// mustJSON encodes one of our own plain values, which cannot fail.
func mustJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

var errMalformed = errors.New("the model's answer was not in the form asked for")

// decode reads the one JSON object in a reply. Servers that ignore the schema
// let models think aloud and fence their answers, so text may surround it. One
// in the middle of a sentence is an example or a quotation, and no answer.
func decode[A answer](reply string) (A, error) {
	if thought, ok := strings.CutPrefix(strings.TrimSpace(reply), "<think>"); ok {
		_, reply, _ = strings.Cut(thought, "</think>")
	}
	var decoded, none A
	start := strings.IndexByte(reply, '{')
	end := strings.LastIndexByte(reply, '}')
	if start < 0 || end < start || !standsAlone(reply[:start], reply[end+1:]) {
		return none, errMalformed
	}
	if json.Unmarshal([]byte(reply[start:end+1]), &decoded) != nil || !decoded.complete() {
		return none, errMalformed
	}
	return decoded, nil
}

// standsAlone reports whether an object has its lines to itself, but for a
// fence, and no second one begins after it.
func standsAlone(before, after string) bool {
	rest, _, _ := strings.Cut(after, "\n")
	beside := before[strings.LastIndexByte(before, '\n')+1:] + rest
	return strings.Trim(strings.Replace(beside, "`json", "", 1), "` \t\r") == "" && !strings.Contains(after, "{")
}

// keyword reads an enum's value, whose letter case some providers vary.
func keyword(value string) string { return strings.ToLower(strings.TrimSpace(value)) }
