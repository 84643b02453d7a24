package diff

import "bytes"

// SniffBytes is how far git looks for the NUL that makes a file binary.
const SniffBytes = 8000

// IsBinary reports whether git would take a file for binary by its content.
func IsBinary(content []byte) bool {
	return bytes.IndexByte(content[:min(len(content), SniffBytes)], 0) >= 0
}
