// Package model is the vocabulary of a review: changes, anchors, findings,
// rounds and threads. It holds values only and does no I/O.
//
// The JSON tags are the store's format, so a tag never changes once released.
// What commands print is a separate shape.
package model
