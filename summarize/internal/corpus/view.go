package corpus

import (
	"strings"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// View is a sentence with each of its words looked up. It is how every stage reads words.
type View struct {
	// Sentence is -1 for a span that is not story text.
	Sentence, Article, Span int32
	// Offset is where Text starts in its article, in bytes.
	Offset   int
	Text     string
	Language *lang.Language
	Words    []Word
}

// Word is a token with what the lexicon says of it.
type Word struct {
	Token
	*lang.Entry
	// Bare is where the word ends without its possessive ending, if it has one.
	Bare int32
	// Quoted is set inside quotation marks.
	Quoted bool
	// spaced is set if just a space parts it from the word before, as it mostly does.
	spaced bool
}

// HasName reports whether any of some lists of names holds the word.
func (w Word) HasName(lists lang.NameList) bool { return w.Names&lists != 0 }

// HasDate reports whether any of some lists of dates and tenses holds the word.
func (w Word) HasDate(lists lang.DateList) bool { return w.Dates&lists != 0 }

// Owns reports whether the word has a possessive ending.
func (w Word) Owns() bool { return int(w.Bare) < w.End() }

// Exists is false for the blank word that lies outside a sentence.
func (w Word) Exists() bool { return w.End() > 0 }

// View looks up the words of sentence i.
func (c *Corpus) View(i int32) View {
	s := &c.Sentences[i]
	return c.view(i, s.Article, s.Span, c.Tokens.Row(i))
}

// ViewSpan reads a span that is not story text. Its words that the corpus lacks have the term Size().
func (c *Corpus) ViewSpan(article, span int32) View {
	a := &c.Articles[article]
	text := a.Text[a.Doc.Spans[span].Start:a.Doc.Spans[span].End]
	words, _ := c.cache.Append(nil, text[:min(len(text), longestScanned)], a.Doc.Language)
	tokens := make([]Token, len(words))
	for n, w := range words {
		t := c.Find(w.Key)
		if t < 0 {
			t = int32(c.Size())
		}
		tokens[n] = newToken(t, w)
	}
	return c.view(-1, article, span, tokens)
}

func (c *Corpus) view(i, article, span int32, tokens []Token) View {
	a := &c.Articles[article]
	at, l := a.Doc.Spans[span], a.Doc.Language
	v := View{i, article, span, int(at.Start), a.Text[at.Start:at.End], l, make([]Word, len(tokens))}
	quoted, marked := false, false
	for n, token := range tokens {
		w := &v.Words[n]
		*w = lookUp(token, v.Text, l)
		if w.spaced = n > 0 && tokens[n-1].End()+1 == token.Start() && v.Text[token.Start()-1] == ' '; !w.spaced {
			quoted = quotedAfter(v.Gap(n), n == 0, quoted)
			marked = marked || quoted
		}
		w.Quoted = quoted
	}
	if !marked && at.Flags&read.Quoted != 0 { // inside a longer quotation
		for n := 0; n < len(v.Words) && (n == 0 || !strings.ContainsAny(v.Gap(n), `"”'’`)); n++ {
			v.Words[n].Quoted = true
		}
	}
	return v
}

func lookUp(token Token, text string, l *lang.Language) Word {
	w := Word{Token: token, Entry: token.LookUp(text, l), Bare: int32(token.End())}
	if token.Is(term.Unusual) && (w.Entry == lang.Unlisted || !token.Stop()) {
		spelled := token.In(text)
		w.Entry, w.Bare = l.Word(l.Fold(read.Display(spelled))), int32(token.Start()+len(l.TrimPossessive(spelled)))
	}
	if w.HasDate(lang.DateMonth) && l.CapitalMonths && !token.Capital() { // "may", "march"
		common := *w.Entry
		common.Dates &^= lang.DateMonth
		w.Entry = &common
	}
	return w
}

// quotedAfter reports whether a quotation is open after the text between two words.
func quotedAfter(gap string, first, open bool) bool {
	last := strings.LastIndexAny(gap, "\"“”`'‘’")
	if last < 0 {
		return open
	}
	mark, size := utf8.DecodeRuneInString(gap[last:])
	if last == 0 && !first && (mark == '\'' || mark == '’') && size < len(gap) && gap[size] == ' ' {
		return open // the players' union
	}
	return mark == '“' || mark == '`' || mark == '‘' || last+size == len(gap) && (first || len(gap) > size)
}

// At returns word n, or a blank one for a place outside the sentence.
func (v *View) At(n int) Word {
	if n < 0 || n >= len(v.Words) {
		return Word{Entry: lang.Unlisted}
	}
	return v.Words[n]
}

// Spelling returns word n as it is written, without a possessive ending.
func (v *View) Spelling(n int) string {
	w := v.At(n)
	return v.Text[w.Start():w.Bare]
}

// Gap returns what stands between word n and the one before it.
func (v *View) Gap(n int) string {
	switch {
	case n < 0 || n > len(v.Words):
		return ""
	case n == len(v.Words):
		return v.Text[v.At(n-1).End():]
	}
	end := v.Words[n].Start()
	return v.Text[min(v.At(n-1).End(), end):end]
}

// Mark returns the gap before word n without its spaces.
func (v *View) Mark(n int) string {
	if v.At(n).spaced {
		return ""
	}
	return strings.TrimSpace(v.Gap(n))
}

// Joined reports whether only a space or a hyphen parts word n from a word before it.
func (v *View) Joined(n int) bool {
	return n > 0 && n < len(v.Words) && (v.Mark(n) == "" || v.Gap(n) == "-")
}

// Phrase returns the styles of the longest listed phrase that starts at word n, and the place after it.
func (v *View) Phrase(n int) (style lang.Style, end int) {
	for e := v.Words[n].Entry; e != lang.Unlisted; e = v.Language.Extend(e, v.Spelling(n)) {
		if n++; e.Style != 0 {
			style, end = e.Style, n
		}
	}
	return style, end
}
