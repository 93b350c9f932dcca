package store

import (
	"crypto/rand"
	"strings"
)

// NewKey returns an unguessable name: at least 128 random bits, in base32.
func NewKey() string { return rand.Text() }

// IsKey reports whether NewKey could have made key. Asking first keeps bytes
// that PostgreSQL rejects in text, such as NUL, out of queries.
func IsKey(key string) bool {
	return key != "" && strings.Trim(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}
