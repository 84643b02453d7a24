package github

import (
	"embed"
	"slices"
	"strings"
)

// Every document is a file here, so that a test can hold them all to GitHub's
// published schema.
//
//go:embed graphql/*.graphql
var documents embed.FS

// document returns graphql/NAME.graphql, followed by the fragments that it
// asks for with lines of the form "#import NAME".
func document(name string) string {
	var whole strings.Builder
	names := []string{name}
	for i := 0; i < len(names); i++ {
		text, err := documents.ReadFile("graphql/" + names[i] + ".graphql")
		if err != nil {
			panic(err) // the names are constants, and a test loads each
		}
		whole.Write(text)
		for line := range strings.Lines(string(text)) {
			imported, ok := strings.CutPrefix(strings.TrimSpace(line), "#import ")
			if ok && !slices.Contains(names, imported) {
				names = append(names, imported)
			}
		}
	}
	return whole.String()
}
