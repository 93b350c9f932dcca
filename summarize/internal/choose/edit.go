package choose

import (
	"context"
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

// edit applies the exclusions one by one, and then the pins. The search knows of
// neither, so a sentence that no edit touches stays where it was.
func (d *draft) edit(ctx context.Context) *draft {
	exclusions := d.goal.exclusions(d.Matcher)
	// Each drop rebuilds the draft, which a long one cannot afford.
	atOnce := len(d.chosen) > mostJudged
	for n, sentences := range exclusions {
		if d.bar(sentences); ctx.Err() == nil && (!atOnce || n == len(exclusions)-1) {
			d = d.drop(ctx)
		}
	}
	if len(d.goal.Pin) == 0 && d.goal.Spent == 0 {
		return d
	}
	d.budget -= d.goal.Spent
	needed := map[int32]bool{}
	for _, pin := range d.goal.Pin {
		if ctx.Err() != nil {
			return d
		}
		d = d.pin(pin, needed)
	}
	if d.spent <= d.budget {
		return d
	}
	d = d.trim(d.goal.pins, func(i int32) bool { return needed[i] })
	return d.refill(ctx)
}

// bar keeps out a sentence and its other wordings. What is shown beside it, and does
// not repeat it, stays.
func (d *draft) bar(sentences []int32) {
	for n, i := range sentences {
		if n == 0 || !d.has(sentences[0]) || !d.has(i) || d.retells(sentences[0], i) {
			d.barred[d.Sentences[i].Twin] = true
		}
	}
}

// drop takes out what is barred, with what leans on it, and fills the room. A pin on the
// same point takes a barred sentence's place, and then nothing else changes.
func (d *draft) drop(ctx context.Context) *draft {
	gone := func(i int32) bool { return d.barred[d.Sentences[i].Twin] && !d.goal.pins(i) }
	for _, i := range d.chosen {
		if !gone(i) {
			continue
		}
		if at := slices.IndexFunc(d.goal.Pin, func(pin int32) bool { return !d.has(pin) && d.Matcher.Judge(i, pin).Relation != match.Neither }); at >= 0 {
			d = d.replace(i, d.goal.Pin[at])
		}
	}
	if !slices.ContainsFunc(d.chosen, gone) {
		return d
	}
	first := d.reading()[0]
	if d = d.without(d.withLeaners(gone)); gone(first) {
		if openings := d.openings(); len(openings) > 0 {
			d.standsFor[openings[0]] = d.place(first)
			d.add(openings[0], d.cost(openings[0], 0))
		}
	}
	return d.refill(ctx)
}

// pin adds a sentence, whatever it costs, and marks those that it needs. If the
// draft has another wording of it, it takes that one's place.
func (d *draft) pin(pin int32, needed map[int32]bool) *draft {
	if !d.has(pin) {
		other := d.repeated(pin, func(i int32) bool { return !d.goal.pins(i) && d.Matcher.Judge(i, pin).Rewords() })
		if other >= 0 {
			return d.replace(other, pin)
		}
		if d.Ranking.Leads(pin) && d.predates(pin) { // the story now starts here
			d.opening = d.Sentences[pin].Article
		}
		d.addChain(pin)
	}
	for i := d.Composer.Needs(pin); i >= 0 && d.has(i) && !needed[i]; i = d.Composer.Needs(i) {
		needed[i] = true
	}
	return d
}

// addChain adds sentence i after the ones that it needs, as far as they may be shown.
func (d *draft) addChain(i int32) {
	if need := d.Composer.Needs(i); need >= 0 && d.candidates[need] != nil && d.open(need) && d.standing[need] != barred {
		d.addChain(need)
	}
	d.add(i, d.cost(i, 0))
}

// replace returns the draft with one sentence in the place of another.
func (d *draft) replace(old, by int32) *draft {
	d.standsFor[by], d.costs[by] = d.place(old), d.cost(by, 0)
	d.chosen = slices.Clone(d.chosen)
	d.chosen[slices.Index(d.chosen, old)] = by
	return d.without(func(int32) bool { return false })
}

// trim takes out the sentences that were chosen last until the rest fit. The fixed
// stay, and the needed go only after all others.
func (d *draft) trim(fixed, needed func(int32) bool) *draft {
	gone, spent := map[int32]bool{}, d.spent
	for _, evenNeeded := range []bool{false, true} {
		for _, i := range slices.Backward(d.chosen) {
			if spent > d.budget && !fixed(i) && !gone[i] && (evenNeeded || !needed(i)) {
				gone[i], spent = true, spent-d.costs[i]
			}
		}
	}
	leans := d.withLeaners(func(i int32) bool { return gone[i] })
	return d.without(func(i int32) bool { return !fixed(i) && leans(i) })
}
