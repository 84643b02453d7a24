package github

import (
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestEveryDocumentFitsThePublishedSchema(t *testing.T) {
	schema := fakegithub.PublishedSchema(t)
	files, err := documents.ReadDir("graphql")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		text := document(strings.TrimSuffix(file.Name(), ".graphql"))
		parsed, err := parser.ParseQuery(&ast.Source{Input: text})
		if err == nil && len(parsed.Operations) == 0 {
			continue // a fragment is checked with the operations that import it
		}
		if _, problems := gqlparser.LoadQueryWithRules(schema, text, nil); len(problems) > 0 {
			t.Errorf("%s: %v", file.Name(), problems)
		}
	}
}
