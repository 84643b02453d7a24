package provider_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

func open(t *testing.T, c provider.Config) llm.Client {
	t.Helper()
	client, err := provider.Open(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func ask(text string) llm.Request {
	return llm.Request{System: "Be brief.", Messages: []llm.Message{{Role: llm.User, Text: text}}}
}

// wantError requires an error that holds text and, if kind is set, is of it.
func wantError(t *testing.T, err, kind error, text string) {
	t.Helper()
	wrongKind := kind != nil && !errors.Is(err, kind)
	if err == nil || wrongKind || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v\nwant %v with %q", err, kind, text)
	}
}
