package docx

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/notation"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// wordFormat holds the properties of a run that change what it says. One that
// is empty is inherited.
type wordFormat struct{ vanish, strike, doubleStrike, vertAlign, position, font string }

func (f *wordFormat) set(property string, attributes []xml.Attr) {
	switch value := cmp.Or(attributeOf(attributes, "val"), "on"); property {
	case "vanish":
		f.vanish = value
	case "strike":
		f.strike = value
	case "dstrike":
		f.doubleStrike = value
	case "vertAlign":
		f.vertAlign = value
	case "position":
		f.position = value
	case "rFonts":
		f.font = cmp.Or(attributeOf(attributes, "ascii"), attributeOf(attributes, "asciiTheme"), f.font)
	}
}

// with returns the format under the properties that another sets.
func (f wordFormat) with(over wordFormat) wordFormat {
	return wordFormat{
		cmp.Or(over.vanish, f.vanish), cmp.Or(over.strike, f.strike), cmp.Or(over.doubleStrike, f.doubleStrike),
		cmp.Or(over.vertAlign, f.vertAlign), cmp.Or(over.position, f.position), cmp.Or(over.font, f.font),
	}
}

// unseen tells text that is hidden or struck out.
func (f wordFormat) unseen() bool {
	on := func(value string) bool { return value == "on" || value == "1" || value == "true" }
	return on(f.vanish) || on(f.strike) || on(f.doubleStrike)
}

// shift returns "superscript", "subscript" or "".
func (f wordFormat) shift() string {
	const least = 5 // half-points; less only evens out a line
	switch {
	case f.vertAlign == "superscript", f.position != "" && plain.Number(f.position) >= least:
		return "superscript"
	case f.vertAlign == "subscript", f.position != "" && plain.Number(f.position) <= -least:
		return "subscript"
	}
	return ""
}

func (f wordFormat) spell(text string) string {
	if f.font != "" && notation.IsSymbolFont(f.font) {
		return strings.Map(notation.Symbol, text)
	}
	return text
}

// symbolOf returns the character of a <w:sym>. One from a font of pictures has
// no letter, and becomes the sign for an unknown one.
func symbolOf(element xml.StartElement) string {
	code, _ := strconv.ParseUint(attributeOf(element.Attr, "char"), 16, 16)
	switch r := rune(code); {
	case notation.IsSymbolFont(attributeOf(element.Attr, "font")):
		return string(notation.Symbol(r))
	case !unicode.Is(unicode.Co, r):
		return string(r)
	}
	return "□"
}

type wordStyle struct {
	role   plain.Role
	format wordFormat
}

// wordStyles holds a document's styles by id, with what each inherits.
type wordStyles map[string]wordStyle

// named also knows the built-in styles of a file that does not define them.
func (s wordStyles) named(id string) wordStyle {
	if style, ok := s[id]; ok {
		return style
	}
	return wordStyle{role: roleOfStyle(id)}
}

type styleDefinition struct {
	ID      string       `xml:"styleId,attr"`
	Name    wordProperty `xml:"name"`
	BasedOn wordProperty `xml:"basedOn"`
	Outline wordProperty `xml:"pPr>outlineLvl"`
	Run     struct {
		All []wordProperty `xml:",any"`
	} `xml:"rPr"`
}

type wordProperty struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
}

func (p wordProperty) value() string { return attributeOf(p.Attributes, "val") }

func stylesOf(archive *zip.Reader) wordStyles {
	var part struct {
		All []styleDefinition `xml:"style"`
	}
	readOptionalPart(archive, "word/styles.xml", &part)
	unresolved := map[string]styleDefinition{}
	for _, definition := range part.All {
		unresolved[definition.ID] = definition
	}
	styles := wordStyles{}
	var resolve func(id string) wordStyle
	resolve = func(id string) wordStyle {
		definition, ok := unresolved[id]
		if !ok {
			return styles[id]
		}
		delete(unresolved, id)
		style := resolve(definition.BasedOn.value())
		style.role = outlined(cmp.Or(roleOfStyle(definition.Name.value()), style.role), definition.Outline.value())
		for _, property := range definition.Run.All {
			style.format.set(property.XMLName.Local, property.Attributes)
		}
		styles[id] = style
		return style
	}
	for _, definition := range part.All {
		resolve(definition.ID)
	}
	return styles
}

// builtInStyle matches a style's name or id in lower case, and its level.
var builtInStyle = lazy.Regexp(`^(heading|toc|contents) ?([1-9]\b)?`)

// codeStyle matches the names that Word, LibreOffice, Pandoc and authors give to listings.
var codeStyle = lazy.Regexp(`preformatted|^(?:source ?)?code(?: ?block| ?listing)?$`)

// roleOfStyle goes by name. Ids are in the author's language, but the names of
// built-in styles are always English.
func roleOfStyle(name string) plain.Role {
	name = strings.ToLower(name)
	switch builtIn := builtInStyle().FindStringSubmatch(name); {
	case name == "title":
		return plain.Heading(1)
	case name == "subtitle":
		return plain.Heading(2)
	case builtIn != nil && builtIn[1] == "heading":
		return plain.Heading(plain.Number(builtIn[2]))
	case builtIn != nil && builtIn[2] != "", name == "table of figures":
		return plain.Contents
	case name == "caption":
		return plain.Caption
	case codeStyle().MatchString(name):
		return plain.Code
	}
	return plain.Body
}

// outlined returns a role under an outline level, which counts from 0, and of which 9 means body text.
func outlined(r plain.Role, level string) plain.Role {
	switch {
	case level == "9" && r.IsHeading():
		return plain.Body
	case level == "9", level == "":
		return r
	}
	return plain.Heading(min(plain.Number(level), 8) + 1)
}
