package ingest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestHeadingLevels(t *testing.T) {
	const prose = "<p>" + filler + "</p>"
	const markup = "<h1>Boats</h1>" + prose + `<h3>Notes<a href="#notes">¶</a></h3>` + prose + "<h1>Piers</h1>" + prose + "<h2>Notes</h2>" + prose
	outlined := paragraph(`<w:pPr><w:outlineLvl w:val="2"/></w:pPr>` + run("Notes"))
	reader := newReader(t)
	for name, data := range map[string][]byte{
		"a.md":   []byte("# Boats\n### Notes\nIt sails.\n\nPiers\n===\nNotes\n---\nIt is shut."),
		"a.html": []byte(site("Boats", "<article>"+markup+"</article>")),
		"a.eml":  fileOf(t, "a.eml", "Content-Type: text/html; charset=utf-8\n\n"+markup),
		"a.docx": docxOf(t, styled("Titre1", "Boats")+outlined+styled("House", "Piers")+styled("Heading2", "Notes")),
	} {
		t.Run(name, func(t *testing.T) {
			doc := mustRead(t, reader, name, data)
			at := max(0, slices.Index(doc.Headings, "Boats")) // A mail opens with its subject.
			if !slices.Equal(doc.Headings[at:], []string{"Boats", "Notes", "Piers", "Notes"}) || !slices.Equal(doc.Levels[at:], []int{1, 3, 1, 2}) {
				t.Errorf("headings %q at levels %v", doc.Headings, doc.Levels)
			}
		})
	}
}

func TestCodeFormulasAndContentsAreLeftOut(t *testing.T) {
	const entries = `<li><a href="#a">Boats</a></li><li>2. <a href="a.html#b">Piers and quays</a></li><li><a href="#c">Fares</a></li>`
	gallery := `<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr><w:sdtContent>`
	reader := newReader(t)
	for name, test := range map[string]struct{ file, content string }{
		"a fence":               {"a.md", "```go\n" + strings.Repeat("sail(now)\n", 99) + "```"},
		"an indent":             {"a.md", "    sail(now)"},
		"TeX between dollars":   {"a.md", "$$\na_1 = b\n- c\n$$"},
		"links to headings":     {"a.md", "## Contents\n- [Boats](#a)\n  - [Piers](#b)\n- [Fares](#c)"},
		"nested lists of links": {"a.md", "## Contents\n- [Boats](#a)\n  - [Hulls](#b)\n  - [Masts](#c)\n  - [Sails](#d)\n- [Fares](#e)"},
		"preformatted text":     {"a.html", "<pre>sail(now)</pre>"},
		"block MathML":          {"a.html", `<math display="block"><mi>x</mi></math>`},
		"TeX for a script":      {"a.html", `<p><span>\[x = 1\]</span></p>`},
		"a list of jumps":       {"a.html", `<h2>Table of contents</h2><div><ol>` + entries + `</ol></div><a id="b"></a>`},
		"a code style":          {"a.docx", styled("SourceCode", "sail(now)")},
		"a monospaced style":    {"a.docx", styled("Listing", "sail(now)")},
		"a displayed equation":  {"a.docx", paragraph(`<oMathPara><oMath>` + run("x=1") + `</oMath></oMathPara>`)},
		"a style of contents":   {"a.docx", styled("Titre1", "Sommaire") + styled("TM1", "Boats 1")},
		"a gallery of contents": {"a.docx", gallery + paragraph(run("Boats 1")) + `</w:sdtContent></w:sdt>`},
	} {
		t.Run(name, func(t *testing.T) {
			data := []byte(first + "\n\n" + test.content + "\n\n" + second)
			switch test.file {
			case "a.html":
				data = []byte("<html><body><article><p>" + first + "</p>" + test.content + "<p>" + second + "</p></article>")
			case "a.docx":
				data = docxOf(t, paragraph(run(first))+test.content+paragraph(run(second)))
			}
			if doc := mustRead(t, reader, test.file, data); doc.Text != first+"\n\n"+second || len(doc.Headings) > 0 {
				t.Errorf("text %q, headings %q", doc.Text, doc.Headings)
			}
		})
	}
}

func TestProseSetAsCodeIsKept(t *testing.T) {
	const want = "Terms\n\n" + first + "\n\n" + second
	reader := newReader(t)
	for name, data := range map[string][]byte{
		"a.md":   []byte("# Terms\n\n    " + first + "\n\n    " + second),
		"a.html": []byte("<html><body><h1>Terms</h1><pre>\n" + first + "\n\n\n" + second + "\n</pre>"),
		"a.docx": docxOf(t, styled("Titre1", "Terms")+styled("Listing", first)+styled("Listing", second)),
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, reader, name, data).Text; got != want {
				t.Errorf("text = %q", got)
			}
		})
	}
}

func TestManualIsReadWhole(t *testing.T) {
	titles := []string{"Boats", "Related work", "Copyright", "Piers", "Fares", "Sharing"}
	for name, opening := range map[string]string{
		"sections named after their headings": `<section id="%s"><h2>%s</h2>`,
		"headings in wrappers, with anchors":  `<section><div><div><h2><a id="%s"/>%s</h2></div></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			var markup string
			for i, title := range titles {
				paragraphs := 1
				if i == 3 {
					paragraphs = 90 // It outweighs the rest.
				}
				markup += fmt.Sprintf(opening, strings.ReplaceAll(strings.ToLower(title), " ", "-"), title) +
					"<div><div>" + strings.Repeat("<p>"+filler+"</p>", paragraphs) + "</div></div></section>"
			}
			doc := mustRead(t, newReader(t), "a.html", []byte(site("Guide", "<div><h1>Guide</h1>"+markup+"</div>")))
			if !slices.Equal(doc.Headings, append([]string{"Guide"}, titles...)) || strings.Count(doc.Text, filler) != 95 {
				t.Errorf("%d paragraphs under %q", strings.Count(doc.Text, filler), doc.Headings)
			}
		})
	}
}
