package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A target is a value to fill, with what its errors and checks need.
type target struct {
	source string
	name   string
	tag    reflect.StructTag
	value  reflect.Value
	// parent is the struct that holds the value, if any.
	parent reflect.Value
}

func (t target) errorAt(node *yaml.Node, problem string) *Error {
	return &Error{Source: t.source, Line: node.Line, Name: t.name, Problem: problem}
}

// fields returns the targets within a struct, and their keys.
func (t target) fields() (fields []target, keys []string) {
	for field, value := range t.value.Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
			if other := field.Tag.Get("means"); other != "" {
				value = t.parent.FieldByName(other)
			}
			fields = append(fields, target{t.source, join(t.name, key), field.Tag, value, t.value})
			keys = append(keys, key)
		}
	}
	return fields, keys
}

func decode(node *yaml.Node, t target) error {
	node = resolve(node)
	if isNull(node) {
		return nil
	}
	if strings.HasPrefix(node.Tag, "!") && !strings.HasPrefix(node.Tag, "!!") {
		return t.errorAt(node, "a value that begins with ! needs quotes")
	}
	switch t.value.Kind() {
	case reflect.Struct:
		return decodeStruct(node, t)
	case reflect.Map:
		return decodeMap(node, t)
	case reflect.Slice:
		return decodeSlice(node, t)
	}
	if node.Kind != yaml.ScalarNode {
		return t.errorAt(node, "must be a single value; put text with {, [ or : in quotes")
	}
	return decodeScalar(node, t)
}

// eachEntry visits a mapping's entries. Keys that fold alike are repeats.
func eachEntry(node *yaml.Node, t target, fold func(string) string, visit func(key, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return t.errorAt(node, `must be lines of the form "name: value"`)
	}
	seen := map[string]int{}
	for entry := range slices.Chunk(node.Content, 2) {
		key := resolve(entry[0])
		if line, repeated := seen[fold(key.Value)]; repeated {
			t.name = join(t.name, key.Value)
			return t.errorAt(key, fmt.Sprintf("already set on line %d; keep one", line))
		}
		seen[fold(key.Value)] = key.Line
		if err := visit(key, entry[1]); err != nil {
			return err
		}
	}
	return nil
}

func decodeStruct(node *yaml.Node, t target) error {
	fields, keys := t.fields()
	err := eachEntry(node, t, canonical, func(key, value *yaml.Node) error {
		if i := slices.Index(keys, canonical(key.Value)); i >= 0 {
			return decode(value, fields[i])
		}
		return unknownKey(key, t, keys)
	})
	if err != nil {
		return err
	}
	for _, field := range fields {
		if field.tag.Get("required") != "" && field.value.IsZero() {
			return field.errorAt(node, "missing")
		}
	}
	return nil
}

func unknownKey(key *yaml.Node, t target, keys []string) error {
	t.name = join(t.name, key.Value)
	if section, rest, dotted := strings.Cut(canonical(key.Value), "."); dotted && slices.Contains(keys, section) {
		return t.errorAt(key, fmt.Sprintf("write %q indented under a line %q", join("", rest)+":", section+":"))
	}
	err := t.errorAt(key, "unknown name")
	err.Nearest = Nearest(key.Value, keys)
	err.Valid = keys
	return err
}

func decodeMap(node *yaml.Node, t target) error {
	// Filling a copy leaves alone the other values that share the map.
	filled := reflect.MakeMap(t.value.Type())
	for key, value := range t.value.Seq2() {
		filled.SetMapIndex(key, value)
	}
	t.value.Set(filled)
	return eachEntry(node, t, strings.TrimSpace, func(key, value *yaml.Node) error {
		if isNull(value) {
			return nil
		}
		entry := target{source: t.source, name: join(t.name, key.Value), tag: t.tag, value: reflect.New(filled.Type().Elem()).Elem()}
		if err := decode(value, entry); err != nil {
			return err
		}
		filled.SetMapIndex(reflect.ValueOf(key.Value).Convert(filled.Type().Key()), entry.value)
		return nil
	})
}

func decodeSlice(node *yaml.Node, t target) error {
	items, err := itemsOf(node, t)
	if err != nil {
		return err
	}
	t.value.Set(reflect.MakeSlice(t.value.Type(), 0, len(items)))
	for _, item := range items {
		if isNull(item) && item.Value == "" {
			continue
		}
		element := target{source: t.source, name: t.name, tag: t.tag, value: reflect.New(t.value.Type().Elem()).Elem()}
		if err := decode(literal(item), element); err != nil {
			return err
		}
		t.value.Set(reflect.Append(t.value, element.value))
	}
	return nil
}

func itemsOf(node *yaml.Node, t target) (items []*yaml.Node, err error) {
	var words []string
	switch {
	case node.Kind == yaml.SequenceNode:
		return node.Content, nil
	case node.Kind == yaml.ScalarNode && t.value.Type() == reflect.TypeFor[Command]():
		words, err = SplitCommand(node.Value)
		if err != nil {
			return nil, t.errorAt(node, "has a quote that is never closed")
		}
	case node.Kind == yaml.ScalarNode && t.tag.Get("oneof") != "":
		words = strings.Fields(strings.ReplaceAll(node.Value, ",", " "))
	default:
		return []*yaml.Node{node}, nil
	}
	for _, word := range words {
		items = append(items, &yaml.Node{Kind: yaml.ScalarNode, Value: word, Line: node.Line})
	}
	return items, nil
}

// literal reads a list's item as it was typed: YAML takes ~ for nothing and
// {file} for a mapping, but in a list of keys or arguments they are words.
func literal(item *yaml.Node) *yaml.Node {
	word := &yaml.Node{Kind: yaml.ScalarNode, Value: item.Value, Line: item.Line}
	switch {
	case isNull(item):
		return word
	case isFilePlaceholder(item):
		word.Value = FilePlaceholder
		return word
	}
	return item
}

// isFilePlaceholder reports whether node is what YAML makes of {file}.
func isFilePlaceholder(node *yaml.Node) bool {
	hasOneEntry := node.Kind == yaml.MappingNode && len(node.Content) == 2
	return hasOneEntry && node.Content[0].Value == "file" && isNull(node.Content[1])
}
