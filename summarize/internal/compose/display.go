package compose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// edit takes the bytes from start to end out of a sentence. Its text, if it has
// one, takes their place in square brackets.
type edit struct {
	start, end int
	text       string
}

// show sets a line's Display from its cuts and notes.
func (k *Composer) show(line *Line) {
	text, _ := k.Text(line.Sentence)
	line.Words = int(k.Sentences[line.Sentence].Words)
	if k.plain {
		line.Display = read.Display(text)
		return
	}
	edits := slices.Clone(line.cuts)
	for _, note := range line.Notes {
		if note.insert.text != "" {
			edits = append(edits, note.insert)
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	edited, brackets := apply(text, edits)
	if line.Display = read.Typeset(read.Display(edited)); line.Display != text {
		line.Words = term.Count(line.Display)
	}
	line.Display += line.closer
	// Typesetting moves offsets, but keeps the order of the brackets.
	for n := range line.Notes {
		note := &line.Notes[n]
		note.ShownStart, note.ShownEnd = 0, 0
		if before, shown := brackets[note.insert]; shown {
			if pieces := strings.SplitN(line.Display, "[", before+2); len(pieces) == before+2 {
				note.ShownStart = len(line.Display) - len(pieces[before+1]) - 1
				note.ShownEnd = note.ShownStart + strings.IndexByte(pieces[before+1], ']') + 2
			}
		}
	}
}

// apply makes sorted edits, and passes over any that overlaps an earlier one. For
// each insertion it also returns how many opening brackets precede it.
func apply(text string, edits []edit) (string, map[edit]int) {
	if len(edits) == 0 {
		return text, nil
	}
	var out strings.Builder
	brackets, done := map[edit]int{}, 0
	// Whatever comes first gains a capital, unless it has one inside, as "eBay" does.
	write := func(piece string) {
		if first, _ := lang.NextWord(piece); done > 0 && !strings.ContainsFunc(out.String(), lang.InWord) && !strings.ContainsFunc(first, unicode.IsUpper) {
			piece = mapFirst(piece, unicode.ToUpper)
		}
		out.WriteString(piece)
	}
	for _, e := range edits {
		if e.start < done {
			continue
		}
		write(text[done:e.start])
		if done = e.end; e.text == "" {
			continue
		}
		if e.start > 0 && e.start == e.end && !lang.InWord(segment.FirstRune(text[e.end:])) {
			out.WriteByte(' ')
		}
		brackets[e] = strings.Count(out.String(), "[")
		if !strings.ContainsFunc(out.String(), lang.InWord) {
			e.text = mapFirst(e.text, unicode.ToUpper)
		}
		out.WriteString("[" + e.text + "]")
		if lang.InWord(segment.FirstRune(text[e.end:])) {
			out.WriteByte(' ')
		}
	}
	write(text[done:])
	return out.String(), brackets
}

// mapFirst changes the case of a text's first character, if it maps both ways.
func mapFirst(text string, to func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(first) || unicode.ToLower(to(first)) != unicode.ToLower(first) {
		return text
	}
	return string(to(first)) + text[size:]
}

// Omit takes notes out of the lines.
func (k *Composer) Omit(lines []Line, omitted func(sentence int32, note Note) bool) {
	for n := range lines {
		line := &lines[n]
		if slices.ContainsFunc(line.Notes, func(note Note) bool { return omitted(line.Sentence, note) }) {
			line.Notes = slices.DeleteFunc(line.Notes, func(note Note) bool { return omitted(line.Sentence, note) })
			k.show(line)
		}
	}
}

// Fit takes notes out of the display, the last first, until the lines are no
// longer than a number of words.
func (k *Composer) Fit(lines []Line, words int) {
	for _, line := range lines {
		words -= line.Words
	}
	for n := len(lines) - 1; n >= 0 && words < 0; n-- {
		line := &lines[n]
		for at := len(line.Notes) - 1; at >= 0 && words < 0; at-- {
			words += line.Words
			line.Notes[at].insert = edit{}
			k.show(line)
			words -= line.Words
		}
		if words < 0 && line.Words > int(k.Sentences[line.Sentence].Words) { // typesetting parted two words
			text, _ := k.Text(line.Sentence)
			words += line.Words - int(k.Sentences[line.Sentence].Words)
			line.Display, line.Words = read.Display(text), int(k.Sentences[line.Sentence].Words)
		}
	}
}
