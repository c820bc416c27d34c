// Package limits is a test and nothing else: it holds docs/limits.md to the constants
// that enforce it, each of which lives beside the code that it guards.
package limits
