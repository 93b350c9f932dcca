package timeline

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/rank"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// topic is the words that the sources open with. Rank alone does not tell a
// day's news of the story from that day's news of something else.
type topic struct {
	corpus *corpus.Corpus
	// openers counts, by term, the sources that open with it.
	openers []int32
	// usual is the median weight of a lead.
	usual float64
}

func topicOf(c *corpus.Corpus, r *rank.Ranking) topic {
	t := topic{corpus: c, openers: r.Openers}
	var leads []float64
	for _, i := range r.Lead {
		if i >= 0 {
			leads = append(leads, t.weight(i))
		}
	}
	if slices.Sort(leads); len(leads) > 0 {
		t.usual = leads[len(leads)/2]
	}
	return t
}

// weight favours the words that many sources open with over those that two do.
func (t *topic) weight(i int32) (sum float64) {
	for _, word := range t.corpus.Terms.Row(i) {
		if others := float64(t.openers[word] - 1); others > 0 && !t.corpus.Is(word, term.Calendar|term.Speech) {
			sum += others * others
		}
	}
	return sum
}

// share is how far sentence i is on the topic, from 0 to 1.
func (t *topic) share(i int32) float64 {
	const enough, least = 0.6, 0.05 // of a usual lead's weight
	if t.usual == 0 {
		return 1
	}
	// Few sources say little about which words are the topic's.
	floor := least + 1/float64(t.corpus.Sources)
	return min(floor+t.weight(i)/(enough*t.usual), 1)
}
