package compose

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// opener returns the length in bytes of a connective that opens sentence i, or 0.
func (k *Composer) opener(i int32) int {
	const shortestRest = 4 // words
	text, _ := k.Text(i)
	tokens := k.Tokens.Row(i)
	p, n := k.View(i).Phrase(0)
	if p&(lang.TrimOpening|lang.TrimBeforeComma) == 0 || tokens[0].Start() > 0 || len(tokens) < n+shortestRest {
		return 0
	}
	end := tokens[n-1].End()
	modifies := p&lang.TrimAside != 0 && !tokens[n].Stop() && !tokens[n].Name() // "However hard"
	if text[end] != ',' && (p&lang.TrimOpening == 0 || text[end] != ' ' || modifies) {
		return 0
	}
	return len(text) - len(segment.TrimLeft(strings.TrimPrefix(text[end:], ",")))
}

// trims returns the cuts for sentence i: pronunciation guides, a document's item number and, unless it
// follows the sentence that it follows in its article, its connectives.
func (k *Composer) trims(i int32, follows bool) (cuts []edit) {
	if end := k.opener(i); end > 0 && !follows {
		cuts = append(cuts, edit{0, end, ""})
	}
	text, _ := k.Text(i)
	if marker := segment.Marker(text); marker > 0 && k.ranking.InDocument(i) && segment.Capitalised(segment.TrimLeft(text[marker:])) {
		cuts = append(cuts, edit{0, len(text) - len(segment.TrimLeft(text[marker:])), ""})
	}
	tokens := k.Tokens.Row(i)
	for n := 1; n < len(tokens)-1; n++ {
		if !tokens[n].Paused() {
			continue
		}
		start := tokens[n-1].End()
		switch p, end := k.View(i).Phrase(n); k.View(i).Mark(n) {
		case ",":
			const longestSubject = 6
			afterSubject := n <= longestSubject && !quotes(text[:start]) && !strings.Contains(text[:start], ",")
			setOff := end < len(tokens) && k.View(i).Mark(end) == "," && text[tokens[end].Start()-1] != ','
			if p&lang.TrimAside != 0 && !follows && afterSubject && setOff {
				cuts = append(cuts, edit{start, start + strings.LastIndexByte(text[start:tokens[end].Start()], ',') + 1, ""})
			}
		case "(":
			inside, after, closed := strings.Cut(text[tokens[n].Start():], ")")
			closed = closed && !lang.InWord(segment.FirstRune(after))
			if closed && tokens[n-1].Name() && (p&lang.TrimGuide != 0 || respells(inside)) {
				cuts = append(cuts, edit{start, tokens[n].Start() + len(inside) + 1, ""})
			}
		}
	}
	return cuts
}

// respells reports whether a text gives a sound, as "oh-KAH'-for" does: syllables
// in lower case joined to a stressed one in capitals with a mark.
func respells(text string) bool {
	var stressed, unstressed bool
	for syllable := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '-' || r == ' ' }) {
		letters := strings.TrimRight(syllable, "'’")
		switch {
		case len(letters) > 6 || strings.ContainsFunc(letters, func(r rune) bool { return r|' ' < 'a' || r|' ' > 'z' }):
			return false
		case letters == strings.ToLower(letters):
			unstressed = true
		case letters != strings.ToUpper(letters):
			return false
		default:
			stressed = stressed || letters != syllable || strings.Count(text, "-") > 1
		}
	}
	return stressed && unstressed && strings.Contains(text, "-")
}
