package keys

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

// A Map holds every binding, with the user's own keys applied.
type Map struct {
	bindings []Binding
	remapped map[string][]string
}

// NewMap applies the user's keys, given by action name, to the bindings. A key
// that the user gives to one action is taken from any other in its scope. Names
// that match no binding are ignored here; Check reports them.
func NewMap(bindings []Binding, user map[string][]string) *Map {
	m := &Map{bindings: slices.Clone(bindings), remapped: map[string][]string{}}
	taken := map[Scope][]string{}
	for _, b := range bindings {
		typed, ok := user[b.Name]
		if !ok {
			continue
		}
		own := make([]string, len(typed))
		for i, key := range typed {
			own[i], _ = spell(key)
		}
		m.remapped[b.Name] = own
		taken[b.Scope] = append(taken[b.Scope], own...)
	}
	for i, b := range m.bindings {
		own, ok := m.remapped[b.Name]
		if !ok {
			own = slices.DeleteFunc(slices.Clone(b.Keys), func(key string) bool {
				return slices.Contains(taken[b.Scope], key)
			})
		}
		m.bindings[i].Keys = own
	}
	return m
}

// Check reports the first thing wrong with the user's keys: an unknown action,
// something that is no key, or one key for two actions of a scope.
func Check(bindings []Binding, user map[string][]string) error {
	names := make([]string, len(bindings))
	for i, b := range bindings {
		names[i] = b.Name
	}
	for _, name := range slices.Sorted(maps.Keys(user)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no action %q; the nearest is %q", name, config.Nearest(name, names))
		}
		for _, key := range user[name] {
			if _, ok := spell(key); !ok {
				return fmt.Errorf("%s: %q is not a key; write one such as a, A, enter, f2 or ctrl+a", name, key)
			}
		}
	}
	return NewMap(bindings, user).clash()
}

func (m *Map) clash() error {
	type slot struct {
		scope Scope
		key   string
	}
	owners := map[slot]string{}
	for _, b := range m.bindings {
		for _, key := range b.Keys {
			if other, ok := owners[slot{b.Scope, key}]; ok && other != b.Name {
				return fmt.Errorf("%s and %s both have the key %q; give one of them another", other, b.Name, key)
			}
			owners[slot{b.Scope, key}] = b.Name
		}
	}
	return nil
}

// In yields the bindings of the scopes, which are given innermost first.
func (m *Map) In(scopes []Scope) iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for _, scope := range scopes {
			for i := range m.bindings {
				if m.bindings[i].Scope == scope && !yield(m.bindings[i]) {
					return
				}
			}
		}
	}
}

// Lookup finds what a key does. An action that can run wins over one that
// cannot; then the user's own key over a default; then the innermost.
func (m *Map) Lookup(key string, scopes []Scope) (Binding, bool) {
	var chosen, defaults []Binding
	for b := range m.In(scopes) {
		if !slices.Contains(b.Keys, key) {
			continue
		}
		if _, ok := m.remapped[b.Name]; ok {
			chosen = append(chosen, b)
		} else {
			defaults = append(defaults, b)
		}
	}
	matches := slices.Concat(chosen, defaults)
	if len(matches) == 0 {
		return Binding{}, false
	}
	runnable := slices.IndexFunc(matches, func(b Binding) bool { return b.Unavailable() == "" })
	return matches[max(runnable, 0)], true
}

// Named finds a binding by its name.
func (m *Map) Named(name string) (Binding, bool) {
	i := slices.IndexFunc(m.bindings, func(b Binding) bool { return b.Name == name })
	if i < 0 {
		return Binding{}, false
	}
	return m.bindings[i], true
}

// Key tells the user how to run an action: by its key, else from the palette.
func (m *Map) Key(name string) string {
	if b, _ := m.Named(name); b.Key() != "" {
		return b.Key()
	}
	return ":" + name
}

var (
	modifiers = []string{"ctrl", "alt", "shift", "meta", "hyper", "super"}
	namedKeys = []string{
		"enter", "tab", "space", "esc", "backspace", "delete", "insert",
		"up", "down", "left", "right", "home", "end", "pgup", "pgdown",
		"f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
	}
	otherSpellings = map[string]string{
		" ": "space", "escape": "esc", "return": "enter", "pageup": "pgup", "pagedown": "pgdown",
	}
)

// spell writes a key as Bubble Tea reports it, and says whether it is one.
func spell(typed string) (string, bool) {
	single := func(s string) bool { return len([]rune(s)) == 1 }
	if single(typed) && typed != " " {
		return typed, true
	}
	parts := strings.Split(strings.ToLower(typed), "+")
	held := parts[:len(parts)-1]
	key := parts[len(parts)-1]
	if usual, ok := otherSpellings[key]; ok {
		key = usual
	}
	if single(key) && slices.Equal(held, []string{"shift"}) {
		return strings.ToUpper(key), true
	}
	ordered := slices.DeleteFunc(slices.Clone(modifiers), func(m string) bool { return !slices.Contains(held, m) })
	valid := len(ordered) == len(held) && (single(key) || slices.Contains(namedKeys, key))
	return strings.Join(append(ordered, key), "+"), valid
}
