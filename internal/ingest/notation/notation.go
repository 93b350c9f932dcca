// Package notation writes as plain text what a document says by a character's
// place or font, so that 10⁶ does not become 106.
package notation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// script is Unicode's letters for text above or below the line.
type script struct {
	plain, shifted []rune
	// sign stands before text that Unicode has no such letters for.
	sign string
}

var (
	above = script{[]rune("0123456789+-−–=()abcdefghijklmnoprstuvwxyz"), []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"), "^"}
	below = script{[]rune("0123456789+-−–=()aehijklmnoprstuvx"), []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"), "_"}
)

// ordinalEndings are raised for looks alone, as in "4th" and "1er".
var ordinalEndings = []string{"st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "es", "o", "a"}

// Raised writes a superscript that follows the character before.
func Raised(before rune, text string) string {
	switch word := strings.TrimSpace(text); {
	case unicode.IsDigit(before) && slices.Contains(ordinalEndings, strings.ToLower(word)), strings.HasPrefix(word, "["):
		return text
	case word == "TM":
		return strings.Replace(text, word, "™", 1)
	}
	return above.write(text)
}

// Lowered writes a subscript.
func Lowered(text string) string { return below.write(text) }

func (s script) write(text string) string {
	const longest = 24 // bytes; more than that is small print
	word := strings.TrimSpace(text)
	if len(word) > longest || !strings.ContainsFunc(word, isAlphanumeric) && !strings.ContainsAny(word, "+-−–") {
		return text
	}
	whole := true
	shifted := strings.Map(func(r rune) rune {
		if i := slices.Index(s.plain, r); i >= 0 {
			return s.shifted[i]
		}
		whole = whole && !isAlphanumeric(r) && r != '.' && r != '/'
		return r
	}, word)
	if !whole {
		shifted = s.sign + Group(word)
	}
	return strings.Replace(text, word, shifted, 1)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Group puts a part of a formula in brackets, unless it is one figure or name.
func Group(text string) string {
	if text = strings.TrimSpace(text); strings.ContainsAny(text, " +-−–±×·⋅*/=") {
		return "(" + text + ")"
	}
	return text
}

// Apart returns the space that keeps text from lengthening a figure that ends
// in before, as a fraction would in "2 1/3", or "".
func Apart(before rune, text string) string {
	if first, _ := utf8.DecodeRuneInString(text); unicode.IsDigit(before) && unicode.IsDigit(first) {
		return " "
	}
	return ""
}

// symbols is the Symbol font's encoding from 0x20 to 0x7E and from 0xA0 to
// 0xF1. A space stands for a piece of a large bracket or rule.
var symbols = []rune(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_ αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼" +
	strings.Repeat(" ", 0xA0-0x7F) +
	"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫")

// Symbol returns what a character shows in the font of that name. Windows adds
// 0xF000 to such a font's codes.
func Symbol(r rune) rune {
	code := r
	if r>>8 == 0xF0 {
		code &= 0xFF
	}
	if code < ' ' || int(code-' ') >= len(symbols) {
		return r
	}
	return symbols[code-' ']
}

// IsSymbolFont tells the Symbol font by its name or a list that starts with it.
func IsSymbolFont(name string) bool {
	name, _, _ = strings.Cut(strings.ToLower(name), ",")
	// A PDF puts a tag and a plus sign before the name of an embedded font.
	name = strings.Trim(name[strings.LastIndex(name, "+")+1:], `"' `)
	return name == "symbol" || name == "symbolmt"
}

var monospacedFont = lazy.Regexp(`(?i)mono(?:[^t]|$)|nimbusmon|courier|consol|menlo|monaco|typewriter|(?:source|fira|cascadia) ?code|\b(?:cm|sf|ec|t1x|tx|tcx)[a-z]{0,2}tt(?:\d|\b)`)

// IsMonospacedFont tells the fonts in which code is set, by their names.
func IsMonospacedFont(name string) bool { return name != "" && monospacedFont().MatchString(name) }
