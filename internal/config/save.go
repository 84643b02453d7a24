package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Save writes one setting to the user's file, and keeps the other settings and
// the comments. An empty value restores the default. The rest of the file need
// only be valid YAML, so Save can correct a wrong value.
func Save(name, value string) error {
	s := Defaults()
	if err := s.Set(name, value); err != nil {
		return err
	}
	setting, err := s.Get(name)
	if err != nil {
		return err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	if value != "" {
		node = inline(setting.Value)
	}
	path, err := Path()
	if err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("read settings: %w", err)
	}
	text, err := rewrite(path, old, strings.SplitN(setting.Name, ".", 2), node)
	if err != nil {
		return err
	}
	if err := replaceFile(path, text); err != nil {
		return fmt.Errorf("save settings: %w", err)
	}
	return nil
}

func rewrite(source string, old []byte, keys []string, value *yaml.Node) ([]byte, error) {
	text, err := readYAML(source, bytes.NewReader(old))
	if err != nil {
		return nil, err
	}
	// The parser misplaces comments that end in CRLF.
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	document, err := parseYAML(source, text)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if document == nil { // only comments, which the parser drops
		if comments := bytes.TrimSpace(text); len(comments) > 0 {
			fmt.Fprintf(&out, "%s\n", comments)
		}
		document = &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	if err := put(document.Content[0], keys, value, target{source: source}); err != nil {
		return nil, err
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(document), encoder.Close()); err != nil {
		return nil, fmt.Errorf("encode %s: %w", source, err)
	}
	return out.Bytes(), nil
}

// put sets the value at a path of keys below node, adding the keys it lacks.
func put(node *yaml.Node, keys []string, value *yaml.Node, t target) error {
	if len(keys) == 0 {
		value.HeadComment = node.HeadComment
		value.LineComment = node.LineComment
		value.FootComment = node.FootComment
		value.Anchor = node.Anchor
		*node = *value
		return nil
	}
	if isNull(node) {
		*node = yaml.Node{Kind: yaml.MappingNode, HeadComment: node.LineComment}
	}
	if node.Kind != yaml.MappingNode {
		return t.errorAt(node, `must be lines of the form "name: value"`)
	}
	t.name = join(t.name, keys[0])
	for entry := range slices.Chunk(node.Content, 2) {
		key := entry[0]
		old := entry[1]
		if canonical(key.Value) == canonical(keys[0]) {
			if len(keys) == 1 { // a comment after the key belongs after the new one-line value
				old.LineComment = cmp.Or(old.LineComment, key.LineComment)
				key.LineComment = ""
			}
			return put(old, keys[1:], value, t)
		}
	}
	added := &yaml.Node{Kind: yaml.MappingNode}
	node.Content = append(node.Content, scalar(keys[0]), added)
	return put(added, keys[1:], value, t)
}

// replaceFile swaps a file's contents in one step, so that a crash or a full
// disk leaves the old ones. A link, as into a dotfiles repository, stays a link.
func replaceFile(path string, text []byte) error {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".config-*.yml")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(text)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
