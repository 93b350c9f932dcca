package rank

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// cue is a set of the lists of the lexicon's documents.txt.
type cue uint8

const (
	we cue = 1 << iota
	this
	self
	announces
	detail
)

var cueSections = map[string]cue{"voice we": we, "voice this": this, "voice document": self, "voice announce": announces, "voice detail": detail}

// voice finds where documents speak of themselves. It goes by stems, since every sentence is asked.
type voice struct {
	corpus *corpus.Corpus
	cues   map[*lang.Language]map[int32]cue // by term
}

// of returns the cues of sentence i. A noun such as "paper" counts only after "this", and a verb
// such as "propose" only soon after that or "we".
func (v *voice) of(i int32) (found cue) {
	const reach = 4 // words
	c, language := v.corpus, v.corpus.Language(i)
	cues := v.cues[language]
	if cues == nil {
		cues = map[int32]cue{}
		for section, cue := range cueSections {
			for _, t := range c.Lookup(strings.Join(language.Lines(section), " "), c.Sentences[i].Article) {
				cues[t] |= cue
			}
		}
		v.cues[language] = cues
	}
	pointer, subject := -reach, -reach
	for n, token := range c.Tokens.Row(i) {
		switch cue := cues[token.Term()]; {
		case cue&this != 0:
			pointer = n
		case cue&we != 0:
			found, subject = found|we, n
		case cue&self != 0 && n-pointer < reach:
			found, subject = found|self, n
		case cue&announces != 0 && n-subject < reach:
			found |= announces
		default:
			found |= cue & detail
		}
	}
	return found
}

// documents marks them among the articles. Where most of the text is news, all of it is read as news.
func (r *Ranking) documents() []bool {
	found, lead := make([]bool, len(r.corpus.Articles)), 0
	for n := range found {
		if a := &r.corpus.Articles[n]; a.Counts() {
			found[n] = r.isDocument(a)
			lead += a.Words * (2*corpus.Bit(found[n]) - 1)
		}
	}
	if lead <= 0 {
		clear(found)
	}
	return found
}

// isDocument reports whether an article is no news, and has sections or states something in its own voice.
func (r *Ranking) isDocument(a *corpus.Article) bool {
	// newsSentences is the most that a news report has for each "said".
	const newsSentences = 12
	reports := 0
	for _, token := range r.corpus.Tokens.Span(a.First, a.End) {
		if token.Stop() && token.Is(term.Speech) {
			if reports++; reports*newsSentences >= a.Len() {
				return false
			}
		}
	}
	for i := a.First; i < a.End && a.Main == nil; i++ {
		if r.corpus.Sentences[i].Flags&read.Quoted == 0 && r.voice.of(i)&announces != 0 {
			return true
		}
	}
	return a.Main != nil
}
