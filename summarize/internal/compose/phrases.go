package compose

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// phrase is a set of the lists that hold a word, or several joined by underscores.
type phrase uint16

const (
	opening phrase = 1 << iota
	openingBeforeComma
	aside
	guide
	relative
	pointing
	recalling
	introducing
	routine
	chatty
	// idiom only starts like an opening: "but for".
	idiom
	// begun is for the first words of a longer phrase.
	begun
)

var phrases = lang.Derive(func(l *lang.Language) *lang.Table[phrase] {
	lists := lang.NewTable[phrase]()
	for section, p := range map[string]phrase{
		"trim opening": opening, "trim opening before comma": openingBeforeComma, "trim aside": aside, "trim guide": guide,
		"trim never": idiom, "routine": routine, "chatty": chatty,
		"relative time": relative, "pointing": pointing, "recalling": recalling, "introducing": introducing,
	} {
		for words := range l.Words(section) {
			*lists.Add(words) |= p
			for at := range words {
				if words[at] == '_' {
					*lists.Add(words[:at]) |= begun
				}
			}
		}
	}
	return lists
})

// phraseAt returns the lists of the longest phrase that starts at word n of
// sentence i, and the place after it.
func (k *Composer) phraseAt(i int32, n int) (found phrase, end int) {
	text, _ := k.corpus.Text(i)
	return longestPhrase(phrases(k.corpus.Language(i)), text, k.corpus.Tokens.Row(i), n)
}

func longestPhrase(lists *lang.Table[phrase], text string, tokens []corpus.Token, n int) (found phrase, end int) {
	for key := tokens[n].In(text); ; key += "_" + tokens[n].In(text) {
		p := lists.Get(key)
		if n++; p&^begun != 0 {
			found, end = p, n
		}
		if p&begun == 0 || n == len(tokens) {
			return found, end
		}
	}
}
