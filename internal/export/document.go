package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// style is the markup of one format. Only text and link take users' words; the
// other methods take what those two return.
type style interface {
	text(plain string) string
	link(plain, url string) string
	strong(inline string) string
	title(inline string) string
	heading(inline string) string
	paragraph(inline string) string
	bullets(items []string) string
	// references lists items that carry their own numbers.
	references(items []string) string
	page(blocks []string, language string) string
}

// document lays a story out, the same in every style.
type document struct {
	style     style
	sources   []api.Source
	paragraph bool
}

func (d document) story(story api.Story) []string {
	var blocks []string
	if story.Title != "" {
		blocks = append(blocks, d.style.title(d.text(story.Title)))
	}
	switch sentences := each(story.Summary, d.sentence); {
	case len(sentences) == 0:
	case d.paragraph:
		blocks = append(blocks, d.style.paragraph(strings.Join(sentences, " ")))
	default:
		blocks = append(blocks, d.style.bullets(sentences))
	}
	if len(story.Differences) > 0 {
		blocks = append(blocks, d.style.heading("Where the sources differ"), d.style.bullets(each(story.Differences, d.difference)))
	}
	return append(blocks, d.style.heading("Sources"), d.style.references(each(story.Articles, d.source)))
}

func each[T any](items []T, write func(T) string) []string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return written
}

func (d document) text(plain string) string { return d.style.text(oneLine(plain)) }

// sentence cites the source of the words, then those that confirm them:
// "The bridge is shut. [2; also 1, 3; figures differ]".
func (d document) sentence(choice api.Choice) string {
	citation := d.number(choice.Span)
	if len(choice.Also) > 0 {
		citation += "; also " + strings.Join(each(choice.Also, d.number), ", ")
	}
	if choice.Differs {
		citation += "; figures differ"
	}
	return d.text(choice.Text) + " " + d.bracket(citation)
}

// number is the number of a sentence's source, linked to the sentence if the
// source is on the web.
func (d document) number(span api.Span) string {
	number := strconv.Itoa(span.Article + 1)
	if url := Link(d.sources[span.Article].URL, span.Text); url != "" {
		return d.style.link(number, url)
	}
	return number
}

func (d document) bracket(inline string) string {
	return d.style.text("[") + inline + d.style.text("]")
}

func (d document) difference(difference api.Difference) string {
	a, b := difference.Sentences[0], difference.Sentences[1]
	return fmt.Sprintf("%s or %s: %s %s / %s %s",
		d.style.strong(d.text(a.Figure.Text)), d.style.strong(d.text(b.Figure.Text)),
		d.text(a.Text), d.bracket(d.number(a.Span)), d.text(b.Text), d.bracket(d.number(b.Span)))
}

func (d document) source(index int) string {
	source := d.sources[index]
	parts := slices.DeleteFunc([]string{source.Title, source.Source, day(source.Published), source.File},
		func(part string) bool { return strings.TrimSpace(part) == "" })
	parts = each(slices.Compact(parts), d.text)
	if url := Link(source.URL, ""); url != "" {
		parts = append(parts, d.style.link(oneLine(source.URL), url))
	} else if source.URL != "" {
		parts = append(parts, d.text(source.URL))
	}
	line := d.bracket(strconv.Itoa(index+1)) + " " + cmp.Or(strings.Join(parts, ", "), fmt.Sprintf("Article %d", index+1))
	switch {
	case source.Error != "":
		return line + " (not read: " + d.text(source.Error) + ")"
	case source.Known:
		return line + " (already read)"
	case source.CopyOf != nil:
		return fmt.Sprintf("%s (a copy of %d)", line, *source.CopyOf+1)
	}
	return line
}

// day drops the time of day from an ISO 8601 date.
func day(published string) string {
	day, _, _ := strings.Cut(published, "T")
	return day
}

// oneLine collapses whitespace and control characters, so that users' text can
// neither start a line of its own nor command a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
	}), " ")
}
