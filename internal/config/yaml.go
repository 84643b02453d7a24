package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// Limits on every YAML file. Aliases count as what they expand to.
const (
	MaxYAMLBytes  = 1 << 20
	MaxYAMLDepth  = 32
	MaxYAMLValues = 100_000
)

// DecodeYAML reads one YAML document, or JSON, into the struct, slice or map
// that into points to. What the document leaves out keeps its value. A mistake
// is an *Error that names source and the line.
//
// Struct fields are named by their yaml tag, and checked by the tags required,
// oneof, min, max and format (url, variable or glob). Unknown and repeated keys
// are mistakes. A single value may stand for a list of one.
func DecodeYAML(source string, r io.Reader, into any) error {
	text, err := readYAML(source, r)
	if err != nil {
		return err
	}
	document, err := parseYAML(source, text)
	if err != nil || document == nil {
		return err
	}
	return decode(document.Content[0], target{source: source, value: reflect.ValueOf(into).Elem()})
}

func readYAML(source string, r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(safetext.Decode(r), MaxYAMLBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", source, err)
	}
	if len(text) > MaxYAMLBytes {
		return nil, &Error{Source: source, Problem: fmt.Sprintf("larger than the limit of %d MiB", MaxYAMLBytes>>20)}
	}
	// YAML copied from a web page has no-break spaces, which do not indent.
	return bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")), nil
}

// parseYAML returns the text's one document, or nil when it has none.
func parseYAML(source string, text []byte) (*yaml.Node, error) {
	var found *yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		document := new(yaml.Node)
		switch err := decoder.Decode(document); {
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, syntaxError(source, text, err)
		case isNull(document.Content[0]):
			continue
		case found != nil:
			return nil, &Error{Source: source, Line: document.Line, Problem: "a second document begins; remove the --- line"}
		}
		budget := MaxYAMLValues
		if problem := checkLimits(document, 0, &budget); problem != "" {
			return nil, &Error{Source: source, Problem: problem}
		}
		found = document
	}
}

func checkLimits(node *yaml.Node, depth int, budget *int) (problem string) {
	if depth > MaxYAMLDepth {
		return fmt.Sprintf("nested deeper than the limit of %d levels", MaxYAMLDepth)
	}
	*budget--
	if *budget < 0 {
		return fmt.Sprintf("holds more than the limit of %d values", MaxYAMLValues)
	}
	for _, child := range resolve(node).Content {
		if problem := checkLimits(child, depth+1, budget); problem != "" {
			return problem
		}
	}
	return ""
}

func syntaxError(source string, text []byte, err error) error {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	var line int
	if _, err := fmt.Sscanf(problem, "line %d:", &line); err == nil {
		_, problem, _ = strings.Cut(problem, ": ")
	}
	switch {
	case strings.Contains(problem, "anchor"), strings.Contains(problem, "alphabetic or numeric"):
		problem = "a value that begins with * or & needs quotes"
	case strings.Contains(problem, "cannot start any token") && bytes.Contains(text, []byte("\n\t")):
		problem = "indent with spaces, not tabs"
	case strings.Contains(problem, "cannot start any token") && bytes.HasPrefix(text, []byte("```")):
		problem = "remove the ``` lines around it"
	}
	return &Error{Source: source, Line: line, Problem: "not valid YAML: " + problem}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }
