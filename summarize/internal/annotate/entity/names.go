package entity

import (
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/scratch"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// MarkNames gives the role term.Name to the words of proper names: those with a
// capital that their place does not explain, dates apart. At the start of a
// sentence or clause the corpus's other uses of the word decide.
func MarkNames(c *corpus.Corpus) {
	lead := scratch.Make[int32](c.Scratch, c.Size()) // by term: its telling capitals, less its uses with none
	for i := range int32(len(c.Sentences)) {
		for n, token := range c.Tokens.Row(i) {
			capital, telling := corpus.Bit(token.Capital()), corpus.Bit(n > 0)&corpus.Bit(!token.Paused())
			lead[token.Term()] += int32(capital&telling + capital - 1)
		}
	}
	for i := range int32(len(c.Sentences)) {
		tokens := c.Tokens.Row(i)
		for n, token := range tokens {
			may, opens := corpus.Bit(mayName(token)), corpus.Bit(n == 0)|corpus.Bit(token.Paused())
			tokens[n] = token.With(term.Name * term.Role(may&^opens))
			if may&opens == 0 {
				continue
			}
			opensName := n+1 < len(tokens) && mayName(tokens[n+1]) && !tokens[n+1].Paused()
			if opensName && n == 0 {
				text, _ := c.Text(i)
				opensName = classes(c.Language(i)).Get(token.In(text))&opener == 0
			}
			if lead := lead[token.Term()]; lead > 0 || lead == 0 && (n > 0 || opensName) {
				tokens[n] = token.With(term.Name)
			}
		}
	}
}

func mayName(t corpus.Token) bool {
	return t.Role()&(term.Capital|term.Stop|term.Calendar) == term.Capital
}
