package diff

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// AsText turns a file that is UTF-16 by its byte-order mark into UTF-8, and
// leaves any other as it is. The mark stays, so that saving a file that way
// shows as a change to its first line.
func AsText(content []byte) []byte {
	marked := bytes.HasPrefix(content, []byte{0xFF, 0xFE}) || bytes.HasPrefix(content, []byte{0xFE, 0xFF})
	if !marked || !IsBinary(content) {
		return content
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(content)
	if err != nil || IsBinary(text) || bytes.ContainsRune(text, utf8.RuneError) {
		return content
	}
	return append([]byte(ByteOrderMark), text...)
}

// ByteOrderMark may begin a file's first line, and is no part of the code there.
const ByteOrderMark = "\ufeff"
