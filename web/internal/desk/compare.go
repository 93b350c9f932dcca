package desk

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// mostCompared bounds the words of a sentence that are matched, since the work
// grows with their square.
const mostCompared = 300

// comparedWord is a word, a number, a unit's sign, or one character of a script that has no spaces.
var comparedWord = lazy.Regexp(`(?:[^\PL` + unspaced + `]\pM*['’]?)*[^\PL` + unspaced + `]\pM*|\pN+(?:[.,:]\pN+)*|[\p{Sc}%` + unspaced + `]\pM*`)

const unspaced = `\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}`

// compare cuts two sentences around the words in which they differ: those outside
// their longest common subsequence. So a swap of two names shows too.
func compare(a, b string) (partsOfA, partsOfB []components.Part) {
	wordsA, wordsB := wordsOf(a), wordsOf(b)
	// common[i][j] is the length of that subsequence from word i of a and word j of b.
	common := make([][]int16, len(wordsA)+1)
	for i := len(wordsA); i >= 0; i-- {
		common[i] = make([]int16, len(wordsB)+1)
		for j := len(wordsB) - 1; j >= 0 && i < len(wordsA); j-- {
			if common[i][j] = max(common[i+1][j], common[i][j+1]); wordsA[i].folded == wordsB[j].folded {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(wordsA) && j < len(wordsB); {
		switch {
		case wordsA[i].folded == wordsB[j].folded:
			wordsA[i].shared, wordsB[j].shared = true, true
			i, j = i+1, j+1
		case common[i+1][j] >= common[i][j+1]:
			i++
		default:
			j++
		}
	}
	return cutAround(a, wordsA), cutAround(b, wordsB)
}

// word has byte offsets into its sentence.
type word struct {
	start, end int
	folded     string
	shared     bool
}

func wordsOf(sentence string) (words []word) {
	for _, at := range comparedWord().FindAllStringIndex(sentence, mostCompared) {
		words = append(words, word{start: at[0], end: at[1], folded: strings.ToLower(strings.ReplaceAll(sentence[at[0]:at[1]], "’", "'"))})
	}
	return words
}

func sameWords(a, b string) bool {
	return slices.EqualFunc(wordsOf(a), wordsOf(b), func(a, b word) bool { return a.folded == b.folded })
}

// cutAround makes one part of each run of words that are not shared.
func cutAround(sentence string, words []word) (parts []components.Part) {
	from := 0
	for i, w := range words {
		if w.shared {
			continue
		}
		if i == 0 || words[i-1].shared {
			parts, from = append(parts, components.Part{Text: sentence[from:w.start]}), w.start
		}
		if i == len(words)-1 || words[i+1].shared {
			parts, from = append(parts, components.Part{Text: sentence[from:w.end], Unlike: true}), w.end
		}
	}
	return append(parts, components.Part{Text: sentence[from:]})
}
