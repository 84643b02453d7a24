package store

import (
	cryptorand "crypto/rand"
	"math/rand/v2"
	"strings"
)

// NewUID returns a random identifier that is unique across machines.
func NewUID() string { return strings.ToLower(cryptorand.Text()[:20]) }

// shortID is easy to type. It has no look-alike characters, no vowels to spell
// words with, and starts with a letter so that it never reads as a number.
func shortID() string {
	const letters = "bcdfghjkmnpqrstvwxz"
	const alphabet = letters + "23456789"
	id := []byte{letters[rand.IntN(len(letters))]}
	for range 5 {
		id = append(id, alphabet[rand.IntN(len(alphabet))])
	}
	return string(id)
}
