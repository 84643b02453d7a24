package provider

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// An openAIServer is the HTTP side of an OpenAI-compatible server.
type openAIServer struct{ *server }

// baseURL is the address in a form that a path can be appended to.
func (s openAIServer) baseURL() string {
	withoutQuery, _, _ := strings.Cut(s.url.String(), "?")
	return strings.TrimRight(withoutQuery, "/")
}

// client returns go-openai's client, which reads nothing from the environment.
func (s openAIServer) client() *openai.Client {
	config := openai.DefaultConfig("")
	config.BaseURL = s.baseURL()
	config.HTTPClient = s
	return openai.NewClientWithConfig(config)
}

// Do sends a request with the key. It makes the fault of an error status
// itself, because go-openai's errors lack the Retry-After header.
func (s openAIServer) Do(request *http.Request) (*http.Response, error) {
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	response, err := s.httpClient().Do(request)
	if err != nil || response.StatusCode < http.StatusBadRequest {
		return response, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	failure := faultIn(body)
	failure.status = response.StatusCode
	failure.retryAfter = retryAfter(response.Header)
	return nil, failure
}

// post sends body as JSON, and decodes the response into result.
func (s openAIServer) post(ctx context.Context, path string, body, result any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.baseURL()+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	response, err := s.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return json.NewDecoder(response.Body).Decode(result)
}
