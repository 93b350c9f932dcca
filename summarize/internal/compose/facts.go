package compose

import "github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"

// facts are those of a sentence that do not depend on its place in a summary.
type facts struct {
	dates []date.Date
	// phrases is the lists that it has a phrase of.
	phrases phrase
	// tense is worked out when first asked for.
	tense  date.Tense
	tensed bool
}

func (k *Composer) facts(i int32) *facts {
	if f := k.known[i]; f != nil {
		return f
	}
	f := &facts{dates: date.In(k.corpus, i)}
	text, _ := k.corpus.Text(i)
	tokens, lists := k.corpus.Tokens.Row(i), phrases(k.corpus.Language(i))
	for n := range tokens {
		p, _ := longestPhrase(lists, text, tokens, n)
		f.phrases |= p
	}
	k.known[i] = f
	return f
}

// Tense is that of the main statement of sentence i.
func (k *Composer) Tense(i int32) date.Tense {
	f := k.facts(i)
	if !f.tensed {
		f.tense, f.tensed = date.TenseOf(k.corpus, i), true
	}
	return f.tense
}

func (k *Composer) holds(i int32, list phrase) bool { return k.facts(i).phrases&list != 0 }
