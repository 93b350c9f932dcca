// Package mail reads MIME messages: mail, and pages that a browser saves as a
// "single file" (MHTML, RFC 2557).
package mail

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/verbatim-summarizer/verbatim/internal/lazy"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/format"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/html"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

var errDamagedMessage = errors.New("it is a mail or saved page (MHTML) that is damaged")

// openMessage allows for a byte-order mark, and for a mailbox's "From " line.
func openMessage(data []byte) (textproto.MIMEHeader, io.Reader, error) {
	data = bytes.TrimLeft(data, "\uFEFF\r\n")
	if bytes.HasPrefix(data, []byte("From ")) {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	const largestHeader = 256 << 10
	start := bytes.NewReader(data[:min(len(data), largestHeader)])
	lines := bufio.NewReader(start)
	header, err := textproto.NewReader(lines).ReadMIMEHeader()
	return header, bytes.NewReader(data[int(start.Size())-start.Len()-lines.Buffered():]), err
}

// Is asks more of a file that is not named as mail, since a memo also
// opens with "From:" and "Subject:".
func Is(data []byte, mediaType string) bool {
	header, _, err := openMessage(data)
	has := func(name string) bool { return header.Get(name) != "" }
	return err == nil && (has("MIME-Version") || has("From") && (has("Message-ID") || has("Received") || has("Content-Type")) ||
		mediaType == format.Mail && (has("From") || has("Subject") || has("Content-Type")))
}

// messagePart is the text of a part that is not an attachment.
type messagePart struct {
	text, location string
	flowed, delSp  bool
}

// message gathers the first HTML part and the plain parts.
type message struct {
	html     messagePart
	plain    []messagePart
	attached bool
	parts    int
}

func Read(work *budget.Budget, data []byte) (plain.Document, error) {
	header, content, _ := openMessage(data)
	var m message
	if err := m.add(header, content, 0); err != nil {
		return plain.Document{}, err
	}
	if m.html.location != "" || m.html.text != "" && header.Get("To") == "" && format.OfHeader(header.Get("Content-Type")) == "multipart/related" {
		doc, err := html.Page(work, m.html.text)
		doc.URL = cmp.Or(doc.URL, plain.WebAddress(m.html.location))
		return doc, err
	}
	doc, err := m.body(work)
	if err != nil {
		return plain.Document{}, err
	}
	words := &mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
	subject, _ := words.DecodeHeader(header.Get("Subject"))
	doc.Title = plain.Tidy(strings.ToValidUTF8(replyMarks().ReplaceAllString(subject, ""), "\uFFFD"))
	if from, err := (&mail.AddressParser{WordDecoder: words}).Parse(header.Get("From")); err == nil {
		doc.Source = plain.Tidy(cmp.Or(from.Name, from.Address))
	}
	doc.ReadOpening()
	doc.Published = cmp.Or(doc.Published, plain.Published(header.Get("Date")))
	return doc, nil
}

func (m *message) add(header textproto.MIMEHeader, content io.Reader, depth int) error {
	const deepest, mostParts = 16, 10_000
	if m.parts++; depth > deepest || m.parts > mostParts {
		return errors.New("it has more parts than the limit of 10000, or nests them deeper than 16")
	}
	switch strings.ToLower(strings.TrimSpace(header.Get("Content-Transfer-Encoding"))) {
	case "base64":
		content = base64.NewDecoder(base64.StdEncoding, content)
	case "quoted-printable":
		content = quotedprintable.NewReader(content)
	}
	contentType := cmp.Or(header.Get("Content-Type"), format.Text)
	_, parameters, _ := mime.ParseMediaType(contentType)
	switch mediaType := format.OfHeader(contentType); {
	case strings.HasPrefix(mediaType, "multipart/"):
		return m.addParts(multipart.NewReader(content, parameters["boundary"]), depth)
	case mediaType == format.Mail:
		inner, err := mail.ReadMessage(content)
		if err != nil {
			return errDamagedMessage
		}
		return m.add(textproto.MIMEHeader(inner.Header), inner.Body, depth+1)
	case mediaType != format.Text && mediaType != format.HTML, format.OfHeader(header.Get("Content-Disposition")) == "attachment":
		m.attached = true
	case m.html.text == "":
		data, err := io.ReadAll(content)
		if err != nil {
			return errDamagedMessage
		}
		text, err := format.Decode(data, contentType)
		part := messagePart{text, header.Get("Content-Location"), strings.EqualFold(parameters["format"], "flowed"), strings.EqualFold(parameters["delsp"], "yes")}
		if mediaType == format.HTML {
			m.html = part
		} else {
			m.plain = append(m.plain, part)
		}
		return err
	}
	return nil
}

func (m *message) addParts(parts *multipart.Reader, depth int) error {
	for {
		part, err := parts.NextRawPart()
		// A file that is cut off after its text has lost only pictures.
		if err != nil && (m.html.text != "" || len(m.plain) > 0) || err == io.EOF {
			return nil
		}
		if err != nil {
			return errDamagedMessage
		}
		if err := m.add(part.Header, part, depth+1); err != nil {
			return err
		}
	}
}

// body prefers a mail's HTML: a newsletter's plain copy is often a stub, or
// spells out each link.
func (m *message) body(work *budget.Budget) (plain.Document, error) {
	doc, err := html.Fragment(work, m.html.text)
	if err != nil {
		return plain.Document{}, err
	}
	if doc.Text == "" {
		var out plain.Builder
		for _, part := range m.plain {
			for block := range strings.SplitSeq(part.unwrapped(), "\n\n") {
				out.Add(block, plain.Body)
			}
		}
		doc = out.Document()
	}
	doc.Text = strings.TrimSpace(forwardedHeaders().ReplaceAllString(doc.Text, ""))
	doc.DropLostLines()
	if doc.Text == "" && m.attached {
		return plain.Document{}, errors.New("it is a mail with only attachments; save the attachment and give that")
	}
	return doc, nil
}

var (
	replyMarks = lazy.Regexp(`^(?i:\s*(?:re|fwd?|aw|wg|tr|rv|sv)\s*:\s*)+`)
	// forwardedHeaders matches the rule, and the lines from "From:" on, that a
	// mail program writes above a message that it passes on.
	forwardedHeaders = lazy.Regexp(`(?m)^(?:(?:-{2,}[^\n]*-{2,}|[^\n]* forwarded message:)\n+)?(?:From|Von|De|Da|Van) ?: [^\n]*(?:\n+(?:\pL+(?:-To)?) ?: [^\n]*){2,6}\n*`)
)

// unwrapped returns plain mail without its marks of quotation and its signature,
// and with the soft line breaks of RFC 3676 undone.
func (p messagePart) unwrapped() string {
	var text strings.Builder
	for line := range strings.Lines(p.text) {
		line = strings.TrimRight(line, "\r\n")
		if line == "-- " {
			break
		}
		// A lone ">" before a figure says "more than".
		for strings.HasPrefix(line, ">") && plain.Number(line[1:min(len(line), 2)]) == 0 {
			line = strings.TrimPrefix(line[1:], " ")
		}
		switch soft := p.flowed && strings.HasSuffix(line, " "); {
		case soft && p.delSp:
			line = line[:len(line)-1]
		case !soft:
			line = strings.TrimSpace(line) + "\n"
		}
		text.WriteString(line)
	}
	return text.String()
}
