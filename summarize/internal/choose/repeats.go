package choose

import (
	"slices"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/compose"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
)

// repeats knows which candidates say the same. A long summary asks the matcher
// for all that repeat each choice. A short one tries many more sentences than it
// keeps, so it asks only about the pairs that it is about to keep.
type repeats struct {
	*Pool
	lists [][]int32 // by item
	// asked is nil for a short summary. It marks the items whose list is whole.
	asked  []bool
	judged map[[2]int32]bool
}

func (p *Pool) newRepeats(short bool) *repeats {
	r := &repeats{Pool: p, lists: make([][]int32, len(p.Candidates)), judged: map[[2]int32]bool{}}
	if !short {
		r.asked = make([]bool, len(p.Candidates))
	}
	twins := map[int32][]int32{}
	for item, i := range p.Candidates {
		twin := p.Corpus.Sentences[i].Twin
		twins[twin] = append(twins[twin], int32(item))
	}
	for item, i := range p.Candidates {
		r.lists[item] = slices.Clip(twins[p.Corpus.Sentences[i].Twin])
	}
	return r
}

// of lists the items that are known to repeat one.
func (r *repeats) of(item int32) []int32 {
	if r.asked != nil && !r.asked[item] {
		r.asked[item] = true
		i := r.Candidates[item]
		for _, j := range r.Matcher.Neighbours(i, r.floor()) {
			if other := r.item(j); other >= 0 && r.judge(i, j) {
				r.lists[item] = append(r.lists[item], other)
			}
		}
	}
	return r.lists[item]
}

// floor is the cosine from which a long summary looks for repeats. A very long one
// would spend most of its time on pairs that seldom are.
func (r *repeats) floor() float32 {
	if r.goal.Expected(r.Corpus) > longestRevised {
		return echoCosine
	}
	return match.LeastCosine
}

// Two leads tell the same news from leadCosine, however they word it.
const leadCosine, echoCosine = 0.25, 0.33

// between reports whether a reader would feel told twice by two sentences.
func (r *repeats) between(i, j int32) bool {
	pair := [2]int32{min(i, j), max(i, j)}
	repeated, ok := r.judged[pair]
	if !ok {
		repeated = r.judge(i, j)
		r.judged[pair] = repeated
	}
	return repeated
}

func (r *repeats) judge(i, j int32) bool {
	cosine := r.Matcher.Cosine(i, j)
	if cosine < match.LeastCosine {
		return false
	}
	// Under a limit in words, a sentence that only echoes another may bring enough that is new.
	// So may an author's own next sentence.
	strict := r.goal.Sentences > 0 && r.Corpus.Sentences[i].Article != r.Corpus.Sentences[j].Article || cosine >= echoCosine
	m := r.Matcher.Judge(i, j)
	return m.Relation != match.Neither || m.Repeat && strict || cosine >= leadCosine && r.Ranking.Leads(i) && r.Ranking.Leads(j)
}

// learn looks for repeats among the lines of a short summary, and reports whether
// it found one that was not known.
func (r *repeats) learn(lines []compose.Line) (found bool) {
	for n := 0; n < len(lines) && r.asked == nil; n++ {
		for _, other := range lines[:n] {
			a, b := r.item(lines[n].Sentence), r.item(other.Sentence)
			if a >= 0 && b >= 0 && !slices.Contains(r.lists[a], b) && r.between(lines[n].Sentence, other.Sentence) {
				r.lists[a], r.lists[b], found = append(r.lists[a], b), append(r.lists[b], a), true
			}
		}
	}
	return found
}
