package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/gh-grippy/gh-grippy/llm"
)

// A vendor is a company's API, with the variables that its SDK knows.
type vendor struct {
	url         string
	urlVariable string
	keyVariable string
	// keyless is set when others' servers speak this API and may want no key.
	keyless bool
}

// server pairs an address with its key. The vendor's key goes to the vendor, or
// to where the user's own environment sends its SDK. An endpoint in the
// settings gets only the key that the settings name for it.
func (v vendor) server(c Config) (*server, error) {
	address := cmp.Or(c.Endpoint, os.Getenv(v.urlVariable), v.url)
	keyVariable := c.APIKeyEnv
	switch {
	case keyVariable != "":
	case v.hosts(address), c.Endpoint == "" && (!v.keyless || os.Getenv(v.keyVariable) != ""):
		keyVariable = v.keyVariable
	case !v.keyless:
		return nil, fmt.Errorf("%w: %s is not sent to another endpoint; set api_key_env to the variable that holds its key", llm.ErrBadKey, v.keyVariable)
	}
	return newServer(c, address, keyVariable)
}

// hosts reports whether address is the vendor's own.
func (v vendor) hosts(address string) bool {
	given, err := url.Parse(address)
	own, _ := url.Parse(v.url)
	return err == nil && given.Scheme == own.Scheme && strings.EqualFold(given.Host, own.Host)
}

func requireModel(c Config) error {
	if c.Model == "" {
		return fmt.Errorf("%w: name one for %s with `gh grippy config set model NAME`", llm.ErrNoModel, c.Provider)
	}
	return nil
}

// schemaObject gives a schema the type that the SDKs want. Its parts stay as
// they were written, because a model fills in properties in their order.
func schemaObject(schema json.RawMessage) (map[string]any, error) {
	var parts map[string]json.RawMessage
	if err := json.Unmarshal(schema, &parts); err != nil {
		return nil, fmt.Errorf("read schema: %w", err)
	}
	object := map[string]any{}
	for name, part := range parts {
		object[name] = part
	}
	return object, nil
}
