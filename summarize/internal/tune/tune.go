// Package tune reads trial settings from the environment.
package tune

import (
	"os"
	"strconv"
)

// P returns the setting of that name, or the default.
func P(name string, def float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv("T_"+name), 64); err == nil {
		return v
	}
	return def
}
