package fakegithub

import (
	"os"
	"sync"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

// schemaVariable names the schema.graphql of the npm package @octokit/graphql-schema.
const schemaVariable = "GRIPPY_TEST_GITHUB_SCHEMA"

// published is GitHub's own schema, or nil where it is not installed.
var published = sync.OnceValues(func() (*ast.Schema, error) {
	path := os.Getenv(schemaVariable)
	if path == "" {
		return nil, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.ParseSchemas(validator.Prelude, &ast.Source{Name: path, Input: string(text)})
	if err != nil {
		return nil, err
	}
	// GitHub deprecates fields that their interfaces keep, which gqlparser rejects.
	for _, definition := range parsed.Definitions {
		for _, field := range definition.Fields {
			field.Directives = nil
		}
	}
	return validator.ValidateSchemaDocument(parsed)
})

// PublishedSchema returns GitHub's own schema, and skips the test without it.
func PublishedSchema(t testing.TB) *ast.Schema {
	t.Helper()
	schema, err := published()
	if err != nil {
		t.Fatalf("load GitHub's schema: %v", err)
	}
	if schema == nil {
		t.Skipf("set %s to the schema.graphql of npm's @octokit/graphql-schema", schemaVariable)
	}
	return schema
}
