package eval

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// material is what the baselines choose from: the story sentences of each
// unread article as Verbatim reads them, so that only the choosing differs.
type material struct {
	articles [][]string
	language string
	// One of these is the budget.
	sentences, words int
}

func newMaterial(c *Cluster, result *summarize.Result) material {
	m := material{language: result.Language, sentences: c.Options.Sentences, words: c.Options.Words}
	total := 0
	for i, source := range result.Articles {
		var story []string
		for _, s := range source.Sentences {
			if s.Excluded == "" {
				story = append(story, s.Text)
			}
		}
		if !c.Articles[i].Known && story != nil {
			m.articles = append(m.articles, story)
			total += source.Words
		}
	}
	switch {
	case c.Options.Percent > 0:
		m.words = max(int(float64(total)*c.Options.Percent/100), 1)
	case m.sentences == 0 && m.words == 0:
		m.sentences = len(result.Summary)
	}
	return m
}

// fill joins sentences in the order given until the budget is spent. The last
// is cut at the word limit, so a baseline always uses every word it may.
func (m *material) fill(sentences []string) string {
	if m.sentences > 0 {
		return strings.Join(sentences[:min(m.sentences, len(sentences))], " ")
	}
	return firstWords(strings.Join(sentences, " "), m.words)
}

// lead takes the articles' first sentences in turn, then their second ones.
func (m *material) lead() string {
	var order []string
	for position, more := 0, true; more; position++ {
		more = false
		for _, article := range m.articles {
			if position < len(article) {
				order, more = append(order, article[position]), true
			}
		}
	}
	return m.fill(order)
}

// lastLead takes the opening of the last article, as DUC's baseline does.
func (m *material) lastLead() string {
	if len(m.articles) == 0 {
		return ""
	}
	return m.fill(m.articles[len(m.articles)-1])
}

var stopWords = map[string]func(string) bool{
	"en": english.IsStopWord, "es": spanish.IsStopWord, "fr": french.IsStopWord, "ru": russian.IsStopWord,
	"sv": swedish.IsStopWord, "no": norwegian.IsStopWord, "hu": hungarian.IsStopWord,
}

// textRank takes the top sentences by TextRank as Mihalcea and Tarau (2004)
// give it: an edge weighs shared stems over the sum of the logarithms of the
// two lengths, damping is 0.85, and position and repetition play no part.
func (m *material) textRank(scorer *Scorer) string {
	const damping, iterations = 0.85, 30
	sentences := slices.Concat(m.articles...)
	edges := overlaps(m.stems(sentences, scorer))
	rank, degree := make([]float64, len(sentences)), make([]float64, len(sentences))
	order := make([]int, len(sentences))
	for i := range sentences {
		rank[i], order[i] = 1, i
		for _, e := range edges[i] {
			degree[i] += e.weight
		}
	}
	for range iterations {
		next := make([]float64, len(rank))
		for i := range next {
			next[i] = 1 - damping
			for _, e := range edges[i] {
				next[i] += damping * e.weight * rank[e.to] / degree[e.to]
			}
		}
		rank = next
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rank[b], rank[a]) })
	ranked := make([]string, len(order))
	for n, i := range order {
		ranked[n] = sentences[i]
	}
	return m.fill(ranked)
}

// stems returns each sentence's distinct stems, without stop words.
func (m *material) stems(sentences []string, scorer *Scorer) [][]string {
	rows, isStop := make([][]string, len(sentences)), stopWords[m.language]
	for i, sentence := range sentences {
		for _, word := range scorer.tokens(sentence, "", 0) {
			if isStop == nil || !isStop(word) {
				rows[i] = append(rows[i], scorer.stem(word, m.language))
			}
		}
		slices.Sort(rows[i])
		rows[i] = slices.Compact(rows[i])
	}
	return rows
}

type edge struct {
	to     int
	weight float64
}

func overlaps(rows [][]string) [][]edge {
	edges, holders := make([][]edge, len(rows)), map[string][]int{}
	for i, row := range rows {
		shared := make([]int, i)
		for _, stem := range row {
			for _, j := range holders[stem] {
				shared[j]++
			}
			holders[stem] = append(holders[stem], i)
		}
		for j, n := range shared {
			if n > 0 {
				weight := float64(n) / (math.Log(float64(len(row)+1)) + math.Log(float64(len(rows[j])+1)))
				edges[i], edges[j] = append(edges[i], edge{j, weight}), append(edges[j], edge{i, weight})
			}
		}
	}
	return edges
}
