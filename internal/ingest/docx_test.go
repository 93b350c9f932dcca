package ingest_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"testing"
)

func zipOf(t *testing.T, parts map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range parts {
		part, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(part, content); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func docxOf(t *testing.T, body string) []byte {
	t.Helper()
	return zipOf(t, map[string]string{
		"_rels/.rels":        `<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>`,
		"word/document2.xml": `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`,
		"word/styles.xml": `<w:styles xmlns:w="w">
			<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
			<w:style w:styleId="House"><w:name w:val="House head"/><w:basedOn w:val="Titre1"/></w:style>
			<w:style w:styleId="Plain"><w:name w:val="Heading look"/><w:basedOn w:val="House"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr></w:style>
			<w:style w:styleId="Aside"><w:basedOn w:val="Private"/></w:style>
			<w:style w:styleId="Private"><w:rPr><w:vanish/></w:rPr></w:style>
			<w:style w:styleId="Note"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>
			<w:style w:styleId="TM1"><w:name w:val="toc 1"/></w:style>
			<w:style w:styleId="Listing"><w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr></w:style>
			<w:style w:styleId="Lgende"><w:name w:val="caption"/></w:style></w:styles>`,
	})
}

func run(text string) string        { return `<w:r><w:t>` + text + `</w:t></w:r>` }
func paragraph(inner string) string { return `<w:p>` + inner + `</w:p>` }
func cell(inner string) string      { return `<w:tc>` + inner + `</w:tc>` }

func formatted(properties, text string) string {
	return `<w:r><w:rPr>` + properties + `</w:rPr><w:t>` + text + `</w:t></w:r>`
}

func styled(style, text string) string {
	return paragraph(`<w:pPr><w:pStyle w:val="` + style + `"/></w:pPr>` + run(text))
}

func TestWordText(t *testing.T) {
	box := `<w:txbxContent>` + paragraph(run("Boxed.")) + `</w:txbxContent>`
	reader := newReader(t)
	for name, test := range map[string]struct{ body, want string }{
		"a word split over runs":       {paragraph(run("Fer") + run("ry &amp; tug")), "Ferry & tug"},
		"a link made by a field":       {paragraph(`<w:r><w:instrText>HYPERLINK "x"</w:instrText></w:r>` + run("Tides")), "Tides"},
		"moved text":                   {paragraph(`<w:moveFrom>` + run("Old") + `</w:moveFrom><w:moveTo>` + run("New") + `</w:moveTo>`), "New"},
		"hidden text":                  {paragraph(`<w:r><w:rPr><w:vanish/></w:rPr><w:t>Note </w:t></w:r>` + run("Shown")), "Shown"},
		"hidden by an inherited style": {styled("Aside", "Note") + paragraph(formatted(`<w:rStyle w:val="Aside"/>`, "Note")+formatted(`<w:rStyle w:val="Aside"/><w:vanish w:val="0"/>`, "Shown")), "Shown"},
		"struck-out text":              {paragraph(formatted(`<w:strike/>`, "9") + formatted(`<w:dstrike/>`, "7") + formatted(`<w:strike w:val="false"/>`, "4")), "4"},
		"raised and lowered text":      {paragraph(run("4") + formatted(`<w:rStyle w:val="Note"/>`, "t") + formatted(`<w:rStyle w:val="Note"/>`, "h") + run(" CO") + formatted(`<w:vertAlign w:val="subscript"/>`, "2") + run(" 10") + formatted(`<w:position w:val="8"/>`, "6")), "4th CO₂ 10⁶"},
		"the Symbol font":              {paragraph(`<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>` + run("4 ") + formatted(`<w:rFonts w:ascii="Symbol"/>`, "m") + run("g")), "−4 µg"},
		"a mixed number":               {paragraph(run("2") + `<oMath><f><num>` + run("1") + `</num><den>` + run("n+1") + `</den></f></oMath>`), "2 1/(n+1)"},
		"a root, brackets and a power": {paragraph(`<oMath><rad><deg/><e>` + run("2") + `</e></rad><sSup><e><d><e>` + run("x+1") + `</e></d></e><sup>` + run("2") + `</sup></sSup></oMath>`), "√2(x+1)²"},
		"breaks, tabs and hyphens": {
			paragraph(`<w:r><w:t>A</w:t><w:tab/><w:t>tie</w:t><w:noBreakHyphen/><w:t>up</w:t><w:br/><w:t>ended</w:t></w:r>`), "A tie-up\nended"},
		"a deleted paragraph end": {
			paragraph(`<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>`+run("It sailed ")) + paragraph(run("on time.")), "It sailed on time."},
		"a list": {paragraph(`<w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr>` + run("Rope")), "• Rope"},
		"a text box and its fallback": {
			paragraph(run("Around ") + `<Choice>` + box + `</Choice><Fallback>` + box + `</Fallback>` + run("it.")), "Boxed.\n\nAround it."},
		"a table of values": {
			`<w:tbl><w:tr>` + cell(paragraph(run("Adult"))) + cell(paragraph(run("£4"))) + `</w:tr></w:tbl>`, "Adult\t£4"},
		"a table of prose": {
			`<w:tbl><w:tr>` + cell(paragraph(run("One."))+paragraph(run("Two."))) + cell(paragraph(run("Three."))) + `</w:tr></w:tbl>`,
			"One.\n\nTwo.\n\nThree."},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, reader, "a.docx", docxOf(t, test.body)).Text; got != test.want {
				t.Errorf("text = %q, want %q", got, test.want)
			}
		})
	}
}

func TestWordStylesInAnyLanguage(t *testing.T) {
	body := styled("Titre1", "Le bac") + styled("House", "Enquête") + styled("Lgende", "Le port.") + styled("Plain", "Il part.")
	doc := mustRead(t, newReader(t), "a.docx", docxOf(t, body))
	if doc.Title != "Le bac" || !slices.Equal(doc.Headings, []string{"Le bac", "Enquête"}) || !slices.Equal(doc.Captions, []string{"Le port."}) {
		t.Errorf("title %q, headings %q, captions %q", doc.Title, doc.Headings, doc.Captions)
	}
}

func TestWordFileThatExpandsPastTheLimitIsNotUnpacked(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: 1 << 30}); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	_, err := newReader(t).File(t.Context(), "a.docx", data.Bytes())
	wantCause(t, err, "limit of 64 MiB")
}
