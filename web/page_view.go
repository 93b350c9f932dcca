package web

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// view turns a detailed reply into what the page draws.
type view struct {
	request api.Request
	sources []api.Source
	labels  []components.Label
	places  map[string]place
	// figures and rivals hold, by sentence id, its disputed figures and the
	// sentences that dispute them.
	figures map[string][]api.Figure
	rivals  map[string][]string
	// back maps each chosen or confirming sentence to its summary sentence.
	back    map[string]string
	dropped map[string]bool
	// nodes holds the sentences in the graph.
	nodes map[string]bool
	// runes holds the articles' texts in code points, as offsets count them.
	runes [][]rune
}

// place locates a sentence in view.sources.
type place struct{ article, sentence int }

func newView(request api.Request, sources []api.Source, stories []api.Story) *view {
	v := &view{
		request: request, sources: sources, dropped: setOf(request.Exclude), places: map[string]place{},
		figures: map[string][]api.Figure{}, rivals: map[string][]string{}, back: map[string]string{},
	}
	for i, source := range sources {
		v.labels = append(v.labels, labelOf(i, source))
		v.runes = append(v.runes, []rune(request.Articles[i].Text))
		for j, sentence := range source.Sentences {
			v.places[sentence.ID] = place{i, j}
		}
	}
	for _, story := range stories {
		for _, difference := range story.Differences {
			for side, claim := range difference.Sentences {
				v.figures[claim.ID] = append(v.figures[claim.ID], claim.Figure)
				v.rivals[claim.ID] = append(v.rivals[claim.ID], difference.Sentences[1-side].ID)
			}
		}
		for _, choice := range story.Summary {
			for _, also := range choice.Also {
				v.back[also.ID] = choice.ID
			}
		}
		for _, choice := range story.Summary {
			v.back[choice.ID] = choice.ID
		}
	}
	return v
}

// summaryResult draws one summary. A live one offers to act on its warnings.
func summaryResult(request api.Request, reply *api.Reply, live bool) *components.Result {
	story := api.Story{Language: reply.Language, Summary: reply.Summary, Differences: reply.Differences}
	v := newView(request, reply.Articles, []api.Story{story})
	v.nodes = graphNodes(reply)
	result := &components.Result{
		Stories:  []components.Story{v.story(story)},
		Sources:  v.allSources(true),
		Dropped:  v.quotes(request.Exclude),
		Terms:    termsOf(reply.Terms),
		Graph:    v.graph(reply.Edges),
		Abridged: v.abridged(),
	}
	result.Stories[0].Notices = noticesOf(reply.Warnings, live)
	given := make([]int, len(reply.Articles))
	for _, choice := range reply.Summary {
		words := countWords(choice.Text)
		given[choice.Article] += words
		result.Words += words
	}
	for i, source := range reply.Articles {
		result.SourceWords += source.Words
		if given[i] > 0 {
			result.Sources[i].Share = max(1, int(math.Round(100*float64(given[i])/float64(result.Words))))
		}
	}
	return result
}

func storiesResult(request api.Request, reply *api.StoriesReply) *components.Result {
	v := newView(request, reply.Articles, reply.Stories)
	// Scores compare only within a story, so the sources are not shaded.
	result := &components.Result{Split: true, Abridged: v.abridged(), Sources: v.allSources(false), Notices: noticesOf(reply.Warnings, false)}
	for _, story := range reply.Stories {
		result.Stories = append(result.Stories, v.story(story))
	}
	return result
}

func (v *view) story(story api.Story) components.Story {
	const titleLength = 100 // A title may be a whole lead sentence.
	drawn := components.Story{
		Title: shorten(story.Title, titleLength), Lang: langOf(story.Language), Notices: noticesOf(story.Warnings, false),
	}
	action := []string{"story"}
	for _, article := range story.Articles {
		drawn.Sources = append(drawn.Sources, v.labels[article])
		action = append(action, strconv.Itoa(article))
	}
	drawn.Action = strings.Join(action, " ")
	for _, choice := range story.Summary {
		drawn.Choices = append(drawn.Choices, v.choice(choice))
	}
	for _, difference := range story.Differences {
		var sides [2]components.Quote
		for i, claim := range difference.Sentences {
			sides[i] = v.quote(claim.ID)
			sides[i].Parts = v.parts(v.places[claim.ID], []api.Figure{claim.Figure})
		}
		drawn.Differences = append(drawn.Differences, components.Difference{Sides: sides})
	}
	return drawn
}

func (v *view) choice(choice api.Choice) components.Choice {
	drawn := components.Choice{
		Quote: v.quote(choice.ID), Sources: choice.Sources, Pinned: choice.Pinned, Rivals: v.quotes(v.rivals[choice.ID]),
	}
	rivals := setOf(v.rivals[choice.ID])
	for _, also := range choice.Also {
		quote := v.quote(also.ID)
		if !rivals[also.ID] {
			drawn.Also = append(drawn.Also, quote)
		}
		if !v.chosen(also.ID) && quote.Token != "" {
			drawn.Echoes = append(drawn.Echoes, quote.Token)
		}
	}
	at := v.places[choice.ID]
	sentences := v.sources[at.article].Sentences
	if i := at.sentence - 1; i >= 0 && sentences[i].Excluded == "" {
		drawn.Before = sentences[i].Text
	}
	if i := at.sentence + 1; i < len(sentences) && sentences[i].Excluded == "" {
		drawn.After = sentences[i].Text
	}
	return drawn
}

func (v *view) chosen(id string) bool { return v.back[id] == id }

func (v *view) sentence(at place) api.Sentence { return v.sources[at.article].Sentences[at.sentence] }

func (v *view) quote(id string) components.Quote {
	at := v.places[id]
	text := v.sentence(at).Text
	return components.Quote{
		ID: id, Token: v.token(at), Source: v.labels[at.article],
		Parts: v.parts(at, v.figures[id]), Original: export.Link(v.sources[at.article].URL, text),
	}
}

// quotes draws each of the sentences once.
func (v *view) quotes(ids []string) []components.Quote {
	var quotes []components.Quote
	seen := map[string]bool{}
	for _, id := range ids {
		if _, exists := v.places[id]; exists && !seen[id] {
			quotes, seen[id] = append(quotes, v.quote(id)), true
		}
	}
	return quotes
}

// token is empty for a sentence that cannot be chosen.
func (v *view) token(at place) string {
	if v.sources[at.article].Known {
		return ""
	}
	return tokenOf(v.sentence(at).ID, v.sentence(at).Text)
}

func noticesOf(warnings []api.Warning, live bool) []components.Notice {
	var notices []components.Notice
	for _, warning := range warnings {
		notice := components.Notice{Text: warning.Message}
		if live && warning.Code == "unrelated_articles" {
			notice.Button, notice.Action = "Split into stories", "stories"
		}
		notices = append(notices, notice)
	}
	return notices
}

func termsOf(terms []api.Term) []components.Term {
	const most = 12
	var drawn []components.Term
	for i, term := range terms[:min(len(terms), most)] {
		// The first two are large, and the next four middling.
		drawn = append(drawn, components.Term{Text: term.Text, Size: max(0, 2-(i+2)/4)})
	}
	return drawn
}

// countWords counts as Source.Words does: in scripts without spaces, two
// characters make a word.
func countWords(sentence string) int {
	unspaced := 0
	for _, r := range sentence {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
			unspaced++
		}
	}
	return len(strings.Fields(sentence)) + max(unspaced-1, 0)/2
}

// langOf gives HTML's form of a language tag, in which "" means unknown.
func langOf(tag string) string {
	if tag == "und" {
		return ""
	}
	return tag
}
