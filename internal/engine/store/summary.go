package store

// A Ref stands for a stored record that has not been decoded. A [Summary] reads it.
type Ref struct {
	Key   Key
	entry *entry
}

// A Summary is a small value that follows from one record alone, such as a subnetwork's ranges.
// It is computed when first asked for, and cached until the record is next written. So a check
// of one resource against thousands of others does not decode them all in every request.
type Summary[T any] struct{ compute func(*Record) T }

// NewSummary returns the summary that a function computes. Call it once, for a package's variable.
func NewSummary[T any](compute func(*Record) T) *Summary[T] { return &Summary[T]{compute} }

// Of returns the summary of a record. Requests share it, so it must not be changed.
func (s *Summary[T]) Of(ref Ref) T {
	first := ref.entry.summaries.Load()
	for cached := first; cached != nil; cached = cached.next {
		if cached.summary == s {
			value, _ := cached.value.(T)
			return value
		}
	}
	value := s.compute(ref.entry.record(ref.Key))
	ref.entry.summaries.Store(&cachedSummary{s, value, first}) // if this drops another goroutine's, that is computed again
	return value
}

// A cachedSummary is an element of an entry's list of summaries.
type cachedSummary struct {
	summary, value any
	next           *cachedSummary
}
