package export

import (
	"cmp"
	"fmt"
	"io"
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
	banner(inline string) string
	title(inline string) string
	heading(inline string) string
	paragraph(inline string) string
	bullets(items []string) string
	// references lists items that carry their own numbers.
	references(items []string) string
	page(blocks []string, title, language string) string
}

// document lays a story out, the same in every style.
type document struct {
	Options
	style   style
	sources []api.Source
}

func newDocument(sources []api.Source, opts Options) (document, error) {
	style, known := map[Format]style{Text: textStyle{}, Markdown: markdownStyle{}, HTML: htmlStyle{}}[opts.Format]
	if !known {
		return document{}, fmt.Errorf("export: unknown format %q", opts.Format)
	}
	return document{opts, style, sources}, nil
}

// write puts the title and the remarks above the blocks. A page with no title is named by its kind.
func (d document) write(w io.Writer, blocks []string, kind, language string) error {
	var head []string
	if d.Title != "" {
		head = append(head, d.style.banner(d.text(d.Title)))
	}
	for _, remark := range d.Remarks {
		head = append(head, d.style.paragraph(d.text(remark)))
	}
	frame := d.style
	if d.Bare {
		frame = textStyle{}
	}
	_, err := io.WriteString(w, frame.page(append(head, blocks...), d.text(cmp.Or(d.Title, kind)), language))
	return err
}

// story writes the parts into which a story's summary is divided, and then what they share.
func (d document) story(story api.Story, parts ...Part) []string {
	var blocks []string
	for _, part := range parts {
		heading := d.text(part.Heading)
		if part.ID != "" && len(part.Choices) == 0 { // No sentence says where the section is.
			heading += " " + d.bracket(d.origin(part.Citation(), ""))
		}
		if heading != "" {
			blocks = append(blocks, d.style.title(heading))
		}
		blocks = append(blocks, d.list(each(part.Choices, func(choice api.Choice) string {
			// A story may list only some of its sources, and no citation may lead past the list.
			choice.Related = slices.DeleteFunc(slices.Clone(choice.Related), func(s api.Span) bool { return !slices.Contains(story.Articles, s.Article) })
			return d.sentence(choice, story.Differences, part.Heading)
		}))...)
	}
	for _, section := range []struct {
		heading string
		updates bool
	}{{"Where the sources differ", false}, {"Updated figures", true}} {
		listed := slices.DeleteFunc(slices.Clone(story.Differences), func(difference api.Difference) bool {
			return difference.Update != section.updates || !d.Differences.lists(difference, story.Summary)
		})
		if len(listed) > 0 {
			blocks = append(blocks, d.style.heading(section.heading), d.style.bullets(each(listed, d.difference)))
		}
	}
	return append(blocks, d.references(story.Articles)...)
}

// list sets sentences in the chosen layout, as one block or none.
func (d document) list(sentences []string) []string {
	switch {
	case len(sentences) == 0:
		return nil
	case d.Paragraph:
		return []string{d.style.paragraph(strings.Join(sentences, " "))}
	}
	return []string{d.style.bullets(sentences)}
}

func (d document) references(articles []int) []string {
	return []string{d.style.heading("Sources"), d.style.references(each(articles, d.source))}
}

func each[T any](items []T, write func(T) string) []string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return written
}

func (d document) text(plain string) string { return d.style.text(oneLine(plain)) }

// disputeWords says each way to disagree, before the rivals' numbers and in a CSV cell.
var disputeWords = map[DisputeKind]struct{ citation, csv string }{
	OtherStatement: {"disputed by", "statement"},
	OtherFigure:    {"figures differ in", "figure"},
	LaterFigure:    {"updated by", "updated"},
	EarlierFigure:  {"updates", "update"},
}

// sentence cites the source of the words, those that agree, those that do not, and
// those on the same point: "The bridge is shut. [2; also 1; disputed by 3, 4; compare 5]".
func (d document) sentence(choice api.Choice, differences []api.Difference, under string) string {
	evidence, citation := EvidenceFor(choice, differences), d.origin(choice, under)
	if len(evidence.Also) > 0 {
		citation += "; also " + d.numbers(evidence.Also)
	}
	for _, dispute := range evidence.Disputes {
		citation += "; " + disputeWords[dispute.Kind].citation + " " + d.numbers(dispute.Rivals)
	}
	if len(evidence.Related) > 0 {
		citation += "; compare " + d.numbers(evidence.Related)
	}
	if choice.Known {
		citation += "; already known"
	}
	return d.text(Display(choice)) + " " + d.bracket(citation)
}

// origin cites a sentence's own source, and its [Place] there.
func (d document) origin(choice api.Choice, under string) string {
	if place := Place(choice, d.sources, under); place != "" {
		return d.number(choice.Span) + ", " + d.text(place)
	}
	return d.number(choice.Span)
}

// numbers cites each source once, given sentences that are grouped by source.
func (d document) numbers(spans []api.Span) string {
	spans = slices.CompactFunc(slices.Clone(spans), func(a, b api.Span) bool { return a.Article == b.Article })
	return strings.Join(each(spans, d.number), ", ")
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
	joint := " or"
	if difference.Update {
		joint = ", later"
	}
	return fmt.Sprintf("%s%s %s: %s %s / %s %s",
		d.style.strong(d.text(a.Figure.Text)), joint, d.style.strong(d.text(b.Figure.Text)),
		d.text(a.Text), d.bracket(d.number(a.Span)), d.text(b.Text), d.bracket(d.number(b.Span)))
}

func (d document) source(index int) string {
	source := d.sources[index]
	parts := []string{Headline(source), oneLine(source.Source), Day(source.Published), fileName(source)}
	if parts[0]+parts[1]+parts[3]+source.URL == "" {
		parts[0] = Name(index, source)
	}
	parts = each(slices.Compact(slices.DeleteFunc(parts, func(part string) bool { return part == "" })), d.text)
	if url := Link(source.URL, ""); url != "" {
		parts = append(parts, d.style.link(oneLine(source.URL), url))
	} else if source.URL != "" {
		parts = append(parts, d.text(source.URL))
	}
	line := d.bracket(strconv.Itoa(index+1)) + " " + strings.Join(parts, ", ")
	switch {
	case source.Error != "":
		return line + " (not read: " + d.text(source.Error) + ")"
	case source.Known:
		return line + " (already read)"
	case source.Excluded != "":
		return line + " (left out: " + d.text(LeftOut(source)) + ")"
	case source.CopyOf != nil:
		return fmt.Sprintf("%s (a version of %d)", line, *source.CopyOf+1)
	}
	return line
}

// oneLine collapses whitespace and control characters, and drops the codes that
// override the direction of writing. So users' text can neither start a line of
// its own, nor command a terminal, nor turn the citation after it around.
func oneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069' {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
	}), " ")
}
