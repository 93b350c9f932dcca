// Package bytesize words the limits that messages state.
package bytesize

import "strconv"

// String writes a size for people: "25 MiB" or "1000 bytes".
func String(bytes int64) string {
	if bytes > 0 && bytes%(1<<20) == 0 {
		return strconv.FormatInt(bytes>>20, 10) + " MiB"
	}
	return strconv.FormatInt(bytes, 10) + " bytes"
}
