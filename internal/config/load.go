package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Defaults returns the settings of a user who has chosen nothing.
func Defaults() Settings {
	var s Settings
	for _, t := range s.targets() {
		if err := t.setFromText(t.tag.Get("default")); err != nil {
			panic(err) // a mistake in a tag, which any test shows
		}
	}
	return s
}

// Load returns the defaults, overridden by the user's file and then by GRIPPY_*
// variables. An empty variable counts as unset. With an error, the settings are
// usable but hold only what was read before it.
func Load() (Settings, error) {
	s := Defaults()
	if err := s.readFile(); err != nil {
		return s, err
	}
	for _, t := range s.targets() {
		t.source = variableFor(t.name)
		if err := t.setFromText(os.Getenv(t.source)); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s *Settings) readFile() error {
	path, err := Path()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("read settings: %w", err)
	}
	defer file.Close()
	return DecodeYAML(path, file, s)
}

// Set gives a setting the value that a user typed. An empty value changes
// nothing. An entry of a map is named like keys.accept.
func (s *Settings) Set(name, value string) error {
	t, entry, err := s.find(name)
	if err != nil {
		return err
	}
	if entry == "" || value == "" {
		return t.setFromText(value)
	}
	node, err := t.nodeFor(value, t.value.Type().Elem())
	if err != nil {
		return err
	}
	return decode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{scalar(entry), node}}, t)
}

// targets lists every setting, in the order of the struct.
func (s *Settings) targets() []target {
	var flatten func(target) []target
	flatten = func(t target) (all []target) {
		if t.value.Kind() != reflect.Struct {
			return []target{t}
		}
		fields, _ := t.fields()
		for _, field := range fields {
			all = append(all, flatten(field)...)
		}
		return all
	}
	return flatten(target{value: reflect.ValueOf(s).Elem()})
}

// find returns the named setting and, when the name reaches into a map, the key.
func (s *Settings) find(name string) (t target, entry string, err error) {
	section, rest, _ := strings.Cut(name, ".")
	var names []string
	for _, t := range s.targets() {
		if t.name == canonical(name) {
			return t, "", nil
		}
		if t.value.Kind() == reflect.Map && t.name == canonical(section) && rest != "" {
			return t, rest, nil
		}
		names = append(names, t.name)
	}
	return t, "", &Error{Name: join("", name), Problem: "unknown setting", Nearest: Nearest(name, names)}
}

func (t target) setFromText(text string) error {
	if text == "" {
		return nil
	}
	node, err := t.nodeFor(text, t.value.Type())
	if err != nil {
		return err
	}
	err = decode(node, t)
	if mistake, ok := errors.AsType[*Error](err); ok {
		mistake.Line = 0 // typed text has no lines to point at
	}
	return err
}

// nodeFor reads typed text as it is, unless it spells a list or a map in YAML.
func (t target) nodeFor(text string, of reflect.Type) (*yaml.Node, error) {
	isList := of.Kind() == reflect.Slice && strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
	if !isList && of.Kind() != reflect.Map {
		return scalar(text), nil
	}
	document, err := parseYAML(t.source, []byte(text))
	if err != nil || document == nil {
		return nil, t.errorAt(scalar(text), "must be YAML on one line, such as [a, b] or {name: value}")
	}
	return document.Content[0], nil
}

func variableFor(name string) string {
	return "GRIPPY_" + strings.ToUpper(strings.ReplaceAll(name, ".", "_"))
}
