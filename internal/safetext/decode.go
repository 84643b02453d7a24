package safetext

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a file as an editor saved it. A byte-order mark selects UTF-8 or
// UTF-16 and is dropped; without one the bytes pass through unchanged.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
