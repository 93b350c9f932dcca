package export

import (
	"html"
	"strings"
)

type textStyle struct{}

func (textStyle) text(plain string) string       { return plain }
func (textStyle) link(plain, _ string) string    { return plain }
func (textStyle) strong(inline string) string    { return inline }
func (textStyle) banner(inline string) string    { return inline }
func (textStyle) title(inline string) string     { return "== " + inline + " ==" }
func (textStyle) heading(inline string) string   { return inline + ":" }
func (textStyle) paragraph(inline string) string { return inline }
func (textStyle) bullets(items []string) string  { return "- " + strings.Join(items, "\n- ") }

func (textStyle) references(items []string) string { return strings.Join(items, "\n") }

func (textStyle) page(blocks []string, _, _ string) string {
	return strings.Join(blocks, "\n\n") + "\n"
}

// markdownStyle writes CommonMark, whose lists and paragraphs are those of text.
type markdownStyle struct{ textStyle }

// text escapes what is markup anywhere in a line, in CommonMark or on GitHub,
// and what is markup only at the start of one.
func (markdownStyle) text(plain string) string {
	var escaped strings.Builder
	afterNumber := len(plain) - len(strings.TrimLeft(plain, "0123456789"))
	for i, r := range plain {
		opensList := i == 0 && strings.ContainsRune("-+=", r) ||
			i > 0 && i == afterNumber && (r == '.' || r == ')') && (i+1 == len(plain) || plain[i+1] == ' ')
		if opensList || strings.ContainsRune("\\`*_[]<>&#|~$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func (m markdownStyle) link(plain, url string) string {
	return "[" + m.text(plain) + "](" + destinationSigns.Replace(url) + ")"
}

func (markdownStyle) strong(inline string) string        { return "**" + inline + "**" }
func (markdownStyle) banner(inline string) string        { return "# " + inline }
func (markdownStyle) title(inline string) string         { return "## " + inline }
func (markdownStyle) heading(inline string) string       { return "### " + inline }
func (m markdownStyle) references(items []string) string { return m.bullets(items) }

// htmlStyle writes a whole page with no styles, which pastes cleanly into a mail.
type htmlStyle struct{}

func (htmlStyle) text(plain string) string { return html.EscapeString(plain) }

func (h htmlStyle) link(plain, url string) string {
	return `<a href="` + h.text(url) + `">` + h.text(plain) + "</a>"
}

func (htmlStyle) strong(inline string) string    { return "<strong>" + inline + "</strong>" }
func (htmlStyle) banner(inline string) string    { return `<h1 dir="auto">` + inline + "</h1>" }
func (htmlStyle) title(inline string) string     { return `<h2 dir="auto">` + inline + "</h2>" }
func (htmlStyle) heading(inline string) string   { return `<h3 lang="en">` + inline + "</h3>" }
func (htmlStyle) paragraph(inline string) string { return `<p dir="auto">` + inline + "</p>" }

func (htmlStyle) bullets(items []string) string {
	return "<ul>\n<li dir=\"auto\">" + strings.Join(items, "</li>\n<li dir=\"auto\">") + "</li>\n</ul>"
}

func (htmlStyle) references(items []string) string {
	return "<p>" + strings.Join(items, "<br>\n") + "</p>"
}

func (h htmlStyle) page(blocks []string, title, language string) string {
	return "<!DOCTYPE html>\n<html lang=\"" + h.text(language) + "\">\n" +
		"<head><meta charset=\"utf-8\"><title>" + title + "</title></head>\n<body>\n" +
		strings.Join(blocks, "\n") + "\n</body>\n</html>\n"
}

// destinationSigns escapes what would end or change the address of a Markdown link.
var destinationSigns = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", " ", "%20", `\`, "%5C", "&", `\&`)
