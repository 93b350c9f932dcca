package entity

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// MarkNames gives the role term.Name to the words of proper names: those with a
// capital that their place does not explain, dates apart. At the start of a
// sentence or clause the corpus's other uses of the word decide.
func MarkNames(c *corpus.Corpus) {
	capitals := make([]int32, c.Size()) // by term: its telling capitals, less its uses with none
	for i := range int32(len(c.Sentences)) {
		for n, token := range c.Tokens.Row(i) {
			if !token.Capital() {
				capitals[token.Term()]--
			} else if n > 0 && !token.Paused() {
				capitals[token.Term()]++
			}
		}
	}
	for i := range int32(len(c.Sentences)) {
		tokens := c.Tokens.Row(i)
		for n, token := range tokens {
			if !mayName(token) {
				continue
			}
			if usual := capitals[token.Term()]; usual > 0 || n > 0 && (usual == 0 || !token.Paused()) || usual == 0 && opensName(c, i) {
				tokens[n] = token.With(term.Name)
				c.Sentences[i].Holds |= term.Name
			}
		}
	}
}

// opensName reports whether the first word of sentence i leads into a name, and is no common opening.
func opensName(c *corpus.Corpus, i int32) bool {
	tokens := c.Tokens.Row(i)
	text, _ := c.Text(i)
	return len(tokens) > 1 && mayName(tokens[1]) && !tokens[1].Paused() && c.Language(i).Word(tokens[0].In(text)).Names&lang.NameOpener == 0
}

func mayName(t corpus.Token) bool {
	return t.Role()&(term.Capital|term.Stop|term.Calendar) == term.Capital
}
