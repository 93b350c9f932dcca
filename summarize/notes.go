package summarize

import (
	"strconv"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

// choice describes a line of the summary.
func (r *report) choice(line compose.Line) Choice {
	i := line.Sentence
	choice := Choice{Sentence: r.sentence(r.placeOf(i)), Display: line.Display, Words: line.Words, Sources: 1}
	choice.Known = r.corpus.Sentences[i].Known || r.stages.Ranking.Novelty != nil && r.corpus.Sentences[i].Ranked() && r.stages.Ranking.Novelty[i] == 0
	r.locate(&choice, r.placeOf(i))
	for _, found := range line.Notes {
		note := Note{
			ID: r.noteID(i, found), Kind: found.Kind, Start: choice.Start + found.Start, End: choice.Start + found.End,
			Text: found.Text, Value: found.Value, ShownStart: found.ShownStart, ShownEnd: found.ShownEnd,
		}
		if from := found.Source; !from.Empty() {
			note.Source = new(r.sentence(place{from.Article, from.Span}))
			note.Source.Start, note.Source.End = from.Start, from.End
			note.Source.Text = read.Display(r.corpus.Articles[from.Article].Text[from.Start:from.End])
		}
		choice.Notes = append(choice.Notes, note)
	}
	return choice
}

func (j *job) noteID(sentence int32, note compose.Note) string {
	id := j.id(j.placeOf(sentence)) + "w" + strconv.Itoa(note.Word+1)
	if note.Later {
		return id + "b"
	}
	return id
}

// omitted returns a function that reports whether the options leave out a note.
func (j *job) omitted() func(int32, compose.Note) bool {
	ids := make(map[string]bool, len(j.options.OmitNotes))
	for _, id := range j.options.OmitNotes {
		ids[id] = true
	}
	return func(sentence int32, note compose.Note) bool { return len(ids) > 0 && ids[j.noteID(sentence, note)] }
}
