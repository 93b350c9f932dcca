package briefing

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// subject is what a story is about: a line for each report, with the folded words
// of its headline, a tab, and those of its opening. A passing mention further down
// does not make a story about it.
type subject string

func subjectOf(reports []report) subject {
	var lines strings.Builder
	for _, r := range reports[:min(len(reports), newForStory)] {
		lines.WriteString(folded(r.Title) + "\t" + folded(r.opening()) + "\n")
	}
	return subject(lines.String())
}

// match says how well the best report matches a query. It is 0 if none has all of
// its words. Having them in the headline counts most, then having them as they
// were typed, and then having them often.
func (s subject) match(query string) (best int) {
	const inHeadline, asTyped, mostMentions = 200, 100, 99
	query = folded(query)
	wanted := strings.Fields(query)
	for line := range strings.Lines(string(s)) {
		score := min(mentions(line, wanted), mostMentions)
		if score == 0 {
			continue
		}
		if headline, _, _ := strings.Cut(line, "\t"); mentions(headline, wanted) > 0 {
			score += inHeadline
		}
		if strings.Contains(" "+words(line)+" ", " "+query+" ") {
			score += asTyped
		}
		best = max(best, score)
	}
	return best
}

// mutedBy returns the first of the muted words that the story is about, or "".
func (s subject) mutedBy(muted []string) string {
	if at := slices.IndexFunc(muted, func(word string) bool { return s.match(word) > 0 }); at >= 0 {
		return muted[at]
	}
	return ""
}

// mentions counts the uses of the wanted word that a text has least.
func mentions(text string, wanted []string) (least int) {
	for i, want := range wanted {
		count := 0
		if strings.ContainsFunc(want, isUnspaced) {
			count = strings.Count(text, want)
		} else if strings.Contains(text, want[:max(len(want)-len("ing"), min(len(want), 2))]) { // every form starts so
			for word := range strings.FieldsSeq(text) {
				if word == want || isFormOf(word, want) || isFormOf(want, word) {
					count++
				}
			}
		}
		if count == 0 {
			return 0
		}
		if i == 0 || count < least {
			least = count
		}
	}
	return least
}

func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// isFormOf knows plurals and "-ing". A stemmer would go too far for muting: it
// takes "fired" for "fire", and "university" for "universe".
func isFormOf(word, base string) bool {
	last := len(base) - 1
	if last < 2 || !strings.HasPrefix(word, base[:last]) {
		return false
	}
	switch ending := word[last:]; {
	case base[last] == 'y' && ending == "ies":
		return true
	case last > 2 && (ending == base[last:]+"ing" || base[last] == 'e' && ending == "ing"):
		return true
	case strings.Contains("hosxz", base[last:]) && ending == base[last:]+"es":
		return true
	}
	return word == base+"s"
}

// words returns the words of text in lower case, with a space between.
func words(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFC.String(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	}), " ")
}

// strokes are the accented letters that Unicode does not take apart.
var strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe")

// folded is words without accents.
func folded(text string) string {
	return strokes.Replace(words(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036F' { // the marks of other scripts are letters
			return -1
		}
		return r
	}, norm.NFD.String(text))))
}
