package gitlab

import (
	"os"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// schemaVariable names GitLab's GraphQL schema, as its gitlab:graphql:schema:dump task writes it.
const schemaVariable = "GRIPPY_TEST_GITLAB_SCHEMA"

func TestEveryDocumentFitsGitLabsSchema(t *testing.T) {
	if os.Getenv(schemaVariable) == "" {
		t.Skipf("set %s to GitLab's GraphQL schema", schemaVariable)
	}
	text := must(os.ReadFile(os.Getenv(schemaVariable)))(t)
	schema := must(gqlparser.LoadSchema(&ast.Source{Input: string(text)}))(t)
	for _, entry := range must(documents.ReadDir("graphql"))(t) {
		name := strings.TrimSuffix(entry.Name(), ".graphql")
		tooNew := name == "request_changes" && schema.Mutation.Fields.ForName("mergeRequestRequestChanges") == nil
		if name == "listings" || tooNew {
			continue
		}
		if _, problems := gqlparser.LoadQueryWithRules(schema, document(name), nil); problems != nil {
			t.Errorf("%s: %v", name, problems)
		}
	}
}
