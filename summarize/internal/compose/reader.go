package compose

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/entity"
)

// reader is what someone knows who has read a summary up to some point.
type reader struct {
	*Composer
	shown []int32 // sentences, in order
	met   termSet // terms, those of notes included
	// lastDate is the last that was shown in full.
	lastDate date.Period
	// lastDateDay is the day of its article.
	lastDateDay time.Time
}

func (k *Composer) newReader() *reader { return &reader{Composer: k, met: k.newTermSet()} }

// read takes in the next sentence.
func (r *reader) read(i int32) Line {
	line, learnt := r.look(i)
	for _, t := range append(learnt, r.Terms.Row(i)...) {
		r.met.add(t)
	}
	for _, note := range line.Notes {
		if note.Kind == kindDate && note.insert.text != "" {
			r.lastDate, r.lastDateDay = note.period, r.ArticleOf(i).Day
		}
	}
	r.shown = append(r.shown, i)
	return line
}

// look returns sentence i as it would read next, and the terms that its notes
// bring.
func (r *reader) look(i int32) (line Line, learnt []int32) {
	line.Sentence = i
	follows := r.follows(i)
	if !r.plain {
		line.cuts = r.trims(i, follows)
	}
	sound := float32(1)
	for _, m := range r.Mentions(i) {
		switch {
		case slices.ContainsFunc(line.cuts, func(e edit) bool { return e.start <= m.Start && m.Start < e.end }):
		case r.understands(i, m, follows):
			// After a long sentence, "it" may be any of several things.
			if m.Form == entity.Pronoun && m.Referent == nil && m.Doubt < 0.75 {
				sound *= 1 - m.Doubt*ramp(float32(r.Sentences[i-1].Words), 12, 40)
			}
		case m.Referent == nil || r.plain:
			sound *= 1 - m.Doubt
		case m.Form == entity.Pronoun || m.Form == entity.Place || !slices.Contains(learnt, m.Referent.Terms[0]):
			line.Notes, learnt = append(line.Notes, r.explain(i, m)...), append(learnt, m.Referent.Terms...)
		}
	}
	if !r.plain {
		line.Notes = append(line.Notes, r.dates(i)...)
		slices.SortStableFunc(line.Notes, func(a, b Note) int { return a.Word - b.Word })
	}
	line.Doubt = 1 - sound
	return line, learnt
}

// follows reports whether the last sentence read is the one before sentence i in its article.
func (r *reader) follows(i int32) bool {
	return len(r.shown) > 0 && r.shown[len(r.shown)-1] == i-1 && r.Position(i) > 0
}

// recent returns the sentences that a reader still has in mind.
func (r *reader) recent() []int32 { return r.shown[max(len(r.shown)-16, 0):] }

// lastReadFrom returns the nearest sentence in mind that precedes sentence i in
// its article, or -1.
func (r *reader) lastReadFrom(i int32) int32 {
	last := int32(-1)
	for _, j := range r.recent() {
		if j < i && j >= r.ArticleOf(i).First {
			last = max(last, j)
		}
	}
	return last
}

func (r *reader) knows(terms []int32) bool {
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(t int32) bool { return !r.met.has(t) })
}

// understands reports whether the summary so far explains a mention.
func (r *reader) understands(i int32, m entity.Mention, follows bool) bool {
	switch {
	case m.Form == entity.Pronoun || m.Form == entity.Connection:
		return follows
	case m.Referent != nil && m.Form == entity.Surname: // the summary may have given the name with fewer parts
		surname := r.Tokens.Row(i)[m.Word].Term()
		return r.met.has(surname) && slices.ContainsFunc(m.Referent.Terms, r.met.has) || r.knows(m.Referent.Terms) || slices.Contains(r.recent(), m.Referent.Name.Sentence)
	case m.Referent != nil:
		return r.knows(m.Referent.Terms) || slices.Contains(r.recent(), m.Referent.Name.Sentence)
	}
	if m.Form == entity.Surname && r.isTopic(m.Terms[0]) && r.Sources > 1 {
		return true // no source thought that it needed more
	}
	met := func(t int32) bool { return r.met.has(t) && (!m.Particular || r.lastReadFrom(i) >= 0 || r.isTopic(t)) }
	return slices.ContainsFunc(m.Terms, met) || slices.Contains(r.recent(), m.After)
}
