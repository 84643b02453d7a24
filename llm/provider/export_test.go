package provider

import "testing"

// TakeForOpenAI has the server at url count as OpenAI itself until the test ends.
func TakeForOpenAI(t *testing.T, url string) {
	own := openAIVendor.url
	openAIVendor.url = url
	t.Cleanup(func() { openAIVendor.url = own })
}
