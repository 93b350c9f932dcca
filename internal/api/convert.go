package api

import (
	"slices"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// call is one request in the library's terms, with what is needed to put the
// library's result into the wire's.
type call struct {
	id       any
	options  summarize.Options
	inputs   []input
	articles []summarize.Article
	offsets  []offsets
	// listed counts Request.Articles. The inputs after them are Request.Known,
	// to which a reply never refers.
	listed int
	// outlined and more are kept out of options, since stories and timelines have no outline.
	outlined bool
	more     []string
}

func newCall(req Request, inputs []input, options summarize.Options) *call {
	return &call{
		id: req.ID, options: options, inputs: inputs, listed: len(req.Articles), outlined: req.Outline, more: req.More,
		articles: convert(inputs, input.article),
		offsets:  convert(inputs, func(in input) offsets { return offsets{text: in.Text} }),
	}
}

// convert maps a slice. Its result is never nil, so JSON shows [] and not null.
func convert[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i, element := range from {
		to[i] = f(element)
	}
	return to
}

func (c *call) reply(result *summarize.Result) *Reply {
	sources := convert(c.inputs[:c.listed], input.source)
	for i := range sources {
		c.describe(&sources[i], result.Articles[i])
	}
	return &Reply{
		ID:          c.id,
		Language:    result.Language,
		Summary:     convert(result.Summary, c.choice),
		Outline:     c.outline(result),
		Articles:    sources,
		Differences: c.differences(result.Differences),
		Warnings:    append(c.inputWarnings(), warnings(result)...),
		Terms:       convert(result.Terms, func(term summarize.Term) Term { return Term(term) }),
		Edges:       convert(result.Edges, func(edge summarize.Edge) Edge { return Edge(edge) }),
	}
}

func (c *call) outline(result *summarize.Result) (outline []Section) {
	for _, section := range result.Outline {
		if section.Heading.Article < c.listed {
			ids := convert(result.Summary[section.First:section.End], func(choice summarize.Choice) string { return choice.ID })
			outline = append(outline, Section{Span: c.span(section.Heading), Page: section.Page, Sentences: ids, More: section.More})
		}
	}
	return outline
}

func (c *call) storiesReply(digest *summarize.Digest) *StoriesReply {
	reply := &StoriesReply{
		ID:       c.id,
		Stories:  make([]Story, len(digest.Stories)),
		Articles: convert(c.inputs[:c.listed], input.source),
		Warnings: append(c.inputWarnings(), convert(digest.Warnings, wireWarning)...),
	}
	for i := range reply.Articles {
		c.describe(&reply.Articles[i], digest.Articles[i])
	}
	for i, story := range digest.Stories {
		members := []int{}
		for place, article := range story.Articles {
			if article < c.listed {
				members = append(members, article)
				if !c.options.GroupOnly {
					c.describe(&reply.Articles[article], story.Result.Articles[place])
				}
			}
		}
		reply.Stories[i] = Story{
			Title:       story.Title,
			Articles:    members,
			Language:    story.Result.Language,
			Summary:     convert(story.Result.Summary, c.choice),
			Differences: c.differences(story.Result.Differences),
			Warnings:    warnings(story.Result),
		}
	}
	return reply
}

// source holds what is known of an article before it is summarized.
func (in input) source() Source {
	source := Source{ID: in.ID, Title: in.Title, Source: in.Source, URL: in.URL, Published: in.Published, Known: in.Known}
	if in.File != nil {
		source.File = in.File.Name
	}
	if in.imported {
		source.Text = in.Text
	}
	if in.failure != nil {
		source.Error = in.failure.Error()
	}
	return source
}

// describe adds what the library found.
func (c *call) describe(source *Source, found summarize.Source) {
	source.Language, source.Words, source.Sections, source.Excluded = found.Language, found.Words, found.Sections, found.Excluded
	if source.Published == "" && !found.Day.IsZero() {
		source.Published = found.Day.Format(time.DateOnly)
	}
	if found.CopyOf >= 0 && found.CopyOf < c.listed {
		source.CopyOf = &found.CopyOf
	}
	source.Sentences = convert(found.Sentences, func(sentence summarize.Sentence) Sentence {
		span := c.span(sentence)
		return Sentence{
			ID: span.ID, Start: span.Start, End: span.End, Text: span.Text,
			Score: sentence.Score, Excluded: sentence.Excluded,
		}
	})
}

func (c *call) span(sentence summarize.Sentence) Span {
	offsets := &c.offsets[sentence.Article]
	return Span{
		ID: sentence.ID, Article: sentence.Article, Text: sentence.Text,
		Start: offsets.codePoint(sentence.Start), End: offsets.codePoint(sentence.End),
	}
}

func (c *call) choice(choice summarize.Choice) Choice {
	return Choice{
		Span: c.span(choice.Sentence), Score: choice.Score, Sources: choice.Sources,
		Also: convert(choice.Also, c.span), Pinned: choice.Pinned, Differs: choice.Differs,
		Display: choice.Display, Words: choice.Words, Known: choice.Known, Section: choice.Section, Page: choice.Page,
		Notes:      convert(choice.Notes, func(note summarize.Note) Note { return c.note(&choice, note) }),
		DisputedBy: c.listedSpans(choice.DisputedBy), Related: c.listedSpans(choice.Related),
	}
}

func (c *call) listedSpans(sentences []summarize.Sentence) []Span {
	return slices.DeleteFunc(convert(sentences, c.span), func(s Span) bool { return s.Article >= c.listed })
}

func (c *call) note(of *summarize.Choice, note summarize.Note) Note {
	offsets := &c.offsets[of.Article]
	n := Note{ID: note.ID, Kind: note.Kind, Start: offsets.codePoint(note.Start), End: offsets.codePoint(note.End), Text: note.Text, Value: note.Value}
	if note.Source != nil && note.Source.Article < c.listed {
		n.Source = new(c.span(*note.Source))
	}
	if note.ShownEnd > 0 {
		n.Shown = &Range{runeStarts(of.Display[:note.ShownStart]), runeStarts(of.Display[:note.ShownEnd])}
	}
	return n
}

func (c *call) differences(found []summarize.Difference) []Difference {
	differences := []Difference{}
	for _, difference := range found {
		if a, b := difference.Sides[0], difference.Sides[1]; max(a.Article, b.Article) < c.listed {
			differences = append(differences, Difference{Kind: difference.Kind, Sentences: [2]Claim{c.claim(a), c.claim(b)}, Update: difference.Update})
		}
	}
	return differences
}

func (c *call) claim(claim summarize.Claim) Claim {
	offsets := &c.offsets[claim.Article]
	return Claim{Span: c.span(claim.Sentence), Figure: Figure{
		Start: offsets.codePoint(claim.FigureStart),
		End:   offsets.codePoint(claim.FigureEnd),
		Text:  offsets.text[claim.FigureStart:claim.FigureEnd],
	}}
}

// inputWarnings names each article that has no text or has lost some.
func (c *call) inputWarnings() []Warning {
	found := []Warning{}
	for _, in := range c.inputs {
		if in.failure != nil {
			found = append(found, Warning{Code: "unreadable_article", Message: in.complaint() + "."})
		} else if sample := damage(in.Text); sample != "" {
			found = append(found, Warning{Code: "damaged_characters", Message: in.name + ` has damaged characters, such as "` + sample +
				`": it was saved in one encoding and is labelled or was opened as another.`})
		} else if in.AssumedEncoding {
			found = append(found, Warning{Code: "assumed_encoding", Message: in.name +
				" is not UTF-8 and names no encoding, so it was read as Windows-1252 (Western European). If letters look wrong, save it as UTF-8."})
		}
		if in.CutShort {
			found = append(found, Warning{Code: "cut_short", Message: in.name + " is cut short by a paywall: only its start was read."})
		}
	}
	return found
}

func warnings(result *summarize.Result) []Warning {
	return convert(result.Warnings, wireWarning)
}

func wireWarning(warning summarize.Warning) Warning { return Warning(warning) }
