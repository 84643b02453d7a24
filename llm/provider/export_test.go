package provider

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/llm"
)

// TakeForOpenAI has the server at url count as OpenAI itself until the test ends.
func TakeForOpenAI(t *testing.T, url string) {
	own := openAIVendor.url
	openAIVendor.url = url
	t.Cleanup(func() { openAIVendor.url = own })
}

// AgentReaders are the functions that read what the agents print.
func AgentReaders() []func([]byte) (llm.Reply, error) {
	return []func([]byte) (llm.Reply, error){readClaude, readCodex, readOpencode}
}
