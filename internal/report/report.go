// Package report holds every JSON shape that the front ends print, and builds
// each from a use case's result. It does no I/O.
//
// The field names are released: a shape may gain a field, and never loses or
// renames one. A field with no value is null, and a list with no entries is [].
// Where a result already has its printed form, its shape here is an alias.
package report

// orNull makes a JSON field null in place of its zero value.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// each converts a list, and never gives nil, which JSON would print as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
