package fakehost

import "slices"

// Objects never gives nil, which would be null in JSON.
func Objects[T any](list []T, one func(T) map[string]any) []map[string]any {
	objects := []map[string]any{}
	for _, item := range list {
		objects = append(objects, one(item))
	}
	return objects
}

// Filter copies the items to keep.
func Filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
