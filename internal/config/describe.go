package config

import (
	"reflect"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// A Setting describes one setting and its value.
type Setting struct {
	Name string `json:"name"`
	// Value is a string, a number, a boolean, a list or a map.
	Value    any      `json:"value"`
	Default  string   `json:"default"`
	Choices  []string `json:"choices"`
	Variable string   `json:"variable"`
	Help     string   `json:"help"`
}

// Text returns the value as Set would read it.
func (s Setting) Text() string {
	value := reflect.ValueOf(s.Value)
	if value.Kind() == reflect.String {
		return value.String()
	}
	text, _ := yaml.Marshal(inline(s.Value)) // plain values always encode
	return strings.TrimSpace(string(text))
}

// List describes every setting.
func (s *Settings) List() []Setting {
	var all []Setting
	for _, t := range s.targets() {
		all = append(all, t.describe())
	}
	return all
}

// Get describes one setting, or one entry of a map.
func (s *Settings) Get(name string) (Setting, error) {
	t, entry, err := s.find(name)
	if err != nil {
		return Setting{}, err
	}
	if entry == "" {
		return t.describe(), nil
	}
	setting := t.describe()
	setting.Name += "." + entry
	setting.Value = []string{}
	if value := t.value.MapIndex(reflect.ValueOf(entry)); value.IsValid() {
		setting.Value = value.Interface()
	}
	return setting, nil
}

func (t target) describe() Setting {
	value := t.value.Interface()
	switch duration, isDuration := value.(time.Duration); {
	case isDuration:
		value = duration.String()
	case t.value.Kind() == reflect.Slice && t.value.IsNil():
		value = []string{}
	case t.value.Kind() == reflect.Map && t.value.IsNil():
		value = map[string][]string{}
	}
	return Setting{
		Name:     t.name,
		Value:    value,
		Default:  t.tag.Get("default"),
		Choices:  strings.Fields(t.tag.Get("oneof")),
		Variable: variableFor(t.name),
		Help:     t.tag.Get("help"),
	}
}

// inline returns a plain value as YAML that fits on one line.
func inline(value any) *yaml.Node {
	node := new(yaml.Node)
	_ = node.Encode(value) // plain values always encode
	if node.Kind != yaml.ScalarNode {
		node.Style = yaml.FlowStyle
	}
	return node
}
