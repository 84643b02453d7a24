package llm

import "errors"

// Errors about one request. A smaller or different request may succeed.
var (
	// ErrPromptTooLong means that the prompt does not fit the model's context.
	ErrPromptTooLong = errors.New("the prompt does not fit the model's context")
	// ErrAnswerCut means that the answer reached the output limit.
	ErrAnswerCut = errors.New("the model's answer was cut short")
	// ErrRefused means that the model or a content filter declined to answer.
	ErrRefused = errors.New("the model declined to answer")
	// ErrNoTools means that the server takes no tools. Ask again without them.
	ErrNoTools = errors.New("the model's server refused tools")
	// ErrTimeout means that every try ran past its time limit.
	ErrTimeout = errors.New("the model did not answer in time")
)

// Errors about the setup. No request will succeed until the user acts.
var (
	// ErrUnreachable means that nothing answers at the provider's address.
	ErrUnreachable = errors.New("the model's server is not reachable")
	// ErrNoModel means that the model is not installed, or none is suitable.
	ErrNoModel = errors.New("no model to use")
	// ErrBadKey means that the key is missing, or the provider refused it.
	ErrBadKey = errors.New("no valid key")
)

// IsSetup reports whether err will recur on every request until the user acts,
// so that a caller with more to send should stop.
func IsSetup(err error) bool {
	return errors.Is(err, ErrUnreachable) || errors.Is(err, ErrNoModel) || errors.Is(err, ErrBadKey)
}
