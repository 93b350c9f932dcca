package html

import (
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// style holds CSS properties and their values, in lower case.
type style map[string]string

func parseStyle(declarations string) style {
	if declarations == "" {
		return nil
	}
	s := style{}
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			s[strings.TrimSpace(name)] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
		}
	}
	return s
}

func (s style) hidden() bool { return s["display"] == "none" || s["visibility"] == "hidden" }

// collapsed tells the ways of hiding text that a script may undo, as mail hides its preview.
func (s style) collapsed() bool {
	zero := func(length string) bool {
		return length != "" && strings.Trim(length, "0.pxtrem%") == "" && strings.Contains(length, "0")
	}
	clipped := strings.Contains(s["overflow"]+s["overflow-y"], "hidden") || zero(s["font-size"])
	return zero(s["max-height"]) || zero(s["opacity"]) || clipped && (zero(s["height"]) || zero(s["max-width"]) || s["max-height"] == "1px")
}

func (s style) struck() bool {
	return strings.Contains(s["text-decoration"]+s["text-decoration-line"], "line-through")
}

// offScreen tells the ways of showing text to screen readers alone.
func (s style) offScreen() bool {
	far := func(length string) bool { return plain.Number(strings.TrimRight(length, "pxrem")) <= -999 }
	speck := func(length string) bool { return length == "1px" || length == "0" || length == "0px" }
	placed := s["position"] == "absolute" || s["position"] == "fixed"
	return far(s["text-indent"]) || placed && (far(s["left"]) || far(s["top"]) || speck(s["width"]) && speck(s["height"]) ||
		strings.HasPrefix(s["clip"], "rect(0") || strings.HasPrefix(s["clip"], "rect(1px") || s["clip-path"] == "inset(50%)")
}

// small tells a font size of at most three quarters of a browser's default.
func (s style) small() bool {
	if s["font-size"] == "" {
		return false
	}
	for unit, largest := range map[string]float64{"px": 12, "pt": 9, "em": 0.75, "rem": 0.75, "%": 75} {
		size, hasUnit := strings.CutSuffix(s["font-size"], unit)
		if value, err := strconv.ParseFloat(size, 64); hasUnit && err == nil {
			return 0 < value && value <= largest
		}
	}
	return false
}
