package host

import "slices"

// Chain finds the stack around a pull request, bottom first, or nil if it stands
// alone. Others are the repository's other open ones, oldest first, and at a fork
// the oldest is followed.
func Chain[T any](own T, others []T, builtOn func(above, below T) bool) []T {
	left := slices.Clone(others)
	chain := []T{own}
	for {
		next := slices.IndexFunc(left, func(other T) bool {
			return builtOn(chain[0], other) || builtOn(other, chain[len(chain)-1])
		})
		if next < 0 {
			break
		}
		if builtOn(chain[0], left[next]) {
			chain = slices.Insert(chain, 0, left[next])
		} else {
			chain = append(chain, left[next])
		}
		left = slices.Delete(left, next, next+1)
	}
	if len(chain) == 1 {
		return nil
	}
	return chain
}
