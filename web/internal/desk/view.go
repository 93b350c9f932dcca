package desk

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// The most code points of a source's name and of a title, which may be a whole lead sentence.
const (
	nameLength  = 60
	titleLength = 100
)

// view turns a detailed reply into what the page draws.
type view struct {
	request api.Request
	sources []api.Source
	labels  []components.Label
	places  map[string]place
	// figures holds, by sentence id, its words that are in dispute.
	figures map[string][]api.Figure
	// back maps each sentence that is chosen, or bears on one that is, to its
	// summary sentence, and stances says how it bears on it.
	back, stances map[string]string
	dropped       map[string]bool
	// nodes holds the sentences in the graph, and cited those that the page quotes or leads to.
	nodes, cited map[string]bool
	// runes holds the articles' texts in code points, as offsets count them.
	runes [][]rune
}

// place locates a sentence in view.sources.
type place struct{ article, sentence int }

// newView takes the keys of the sources' boxes, or nil away from the desk.
func newView(request api.Request, sources []api.Source, stories []api.Story, keys []string) *view {
	v := &view{
		request: request, sources: sources, places: map[string]place{}, figures: map[string][]api.Figure{},
		back: map[string]string{}, stances: map[string]string{}, dropped: map[string]bool{}, cited: map[string]bool{},
	}
	for i, source := range sources {
		label := components.Label{Number: i + 1, Name: shorten(export.Name(i, source), nameLength), Lang: langOf(source.Language)}
		if keys != nil {
			label.Key = keys[i]
		}
		v.labels = append(v.labels, label)
		v.runes = append(v.runes, []rune(cmp.Or(source.Text, request.Articles[i].Text)))
		for j, sentence := range source.Sentences {
			v.places[sentence.ID] = place{i, j}
		}
	}
	for _, id := range slices.Concat(request.Exclude, request.ExcludeWording) {
		v.dropped[id] = true
	}
	for _, story := range stories {
		for _, difference := range story.Differences {
			for _, claim := range difference.Sentences {
				v.figures[claim.ID] = append(v.figures[claim.ID], claim.Figure)
			}
		}
	}
	return v
}

func (v *view) live() bool { return len(v.labels) > 0 && v.labels[0].Key != "" }

// result draws what all views have. The sources come last, since they show what
// the rest makes of each sentence.
func (v *view) result(kind string, warnings []api.Warning, stories ...components.Story) *components.Result {
	return &components.Result{
		View: kind, Stories: stories, Abridged: v.abridged(),
		Notices:   append(v.leftOut(), v.warnings(warnings)...),
		Dropped:   v.quotes(slices.Concat(v.request.Exclude, v.request.ExcludeWording)),
		Dated:     slices.ContainsFunc(v.sources, func(s api.Source) bool { return s.Published != "" }),
		Sectioned: slices.ContainsFunc(v.sources, func(s api.Source) bool { return s.Sections > 0 && !s.Known }),
		// Scores compare only within a story, so several stories are not shaded.
		Sources: v.allSources(kind != components.StoriesView),
	}
}

// Stories draws a detailed reply for reading only.
func Stories(request api.Request, reply *api.StoriesReply) *components.Result {
	return storiesResult(request, reply, nil)
}

func summaryResult(request api.Request, reply *api.Reply, keys []string) *components.Result {
	story := api.Story{Language: reply.Language, Summary: reply.Summary, Differences: reply.Differences}
	v := newView(request, reply.Articles, []api.Story{story}, keys)
	v.nodes = graphNodes(reply)
	drawn := v.story(story)
	outline := v.outline(export.Outline(reply), drawn.Choices)
	result := v.result(viewOf(request), reply.Warnings, drawn)
	result.Outline = outline
	result.Terms, result.Graph = termsOf(reply.Terms), v.graph(reply.Edges)
	given := make([]int, len(reply.Articles))
	for _, choice := range reply.Summary {
		words := cmp.Or(choice.Words, len(strings.Fields(choice.Text))) // A summary may be saved without the count.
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

func storiesResult(request api.Request, reply *api.StoriesReply, keys []string) *components.Result {
	v := newView(request, reply.Articles, reply.Stories, keys)
	var stories []components.Story
	for _, story := range reply.Stories {
		// Its articles have been split already.
		story.Warnings = slices.DeleteFunc(slices.Clone(story.Warnings), func(w api.Warning) bool { return w.Code == summarize.WarnUnrelatedArticles })
		stories = append(stories, v.story(story))
	}
	result := v.result(components.StoriesView, reply.Warnings, stories...)
	if v.live() {
		result.Notices = append(result.Notices, v.storyless(reply.Stories)...)
	}
	return result
}

func (v *view) story(story api.Story) components.Story {
	drawn := components.Story{Title: shorten(story.Title, titleLength), Lang: langOf(story.Language), Notices: v.warnings(story.Warnings)}
	for _, article := range story.Articles {
		drawn.Sources = append(drawn.Sources, v.labels[article])
	}
	for _, choice := range story.Summary {
		v.back[choice.ID] = choice.ID
	}
	for _, choice := range story.Summary {
		drawn.Choices = append(drawn.Choices, v.choice(choice, export.EvidenceFor(choice, story.Differences)))
	}
	for _, difference := range story.Differences {
		var sides [2]components.Quote
		for i, claim := range difference.Sentences {
			sides[i] = v.quote(claim.ID)
			sides[i].Parts = v.written(v.places[claim.ID], []api.Figure{claim.Figure})
		}
		drawn.Differences = append(drawn.Differences, components.Difference{
			Sides: sides, Update: difference.Update, Exported: export.BearsOn(difference, story.Summary),
		})
	}
	return drawn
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

// langOf gives HTML's form of a language tag, in which "" means unknown.
func langOf(tag string) string {
	if tag == "und" {
		return ""
	}
	return tag
}
