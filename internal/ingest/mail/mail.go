// Package mail reads MIME messages: mail, and pages that a browser saves as a
// "single file" (MHTML, RFC 2557).
package mail

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"net/mail"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"
	"golang.org/x/net/html/charset"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/format"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/html"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

var errDamaged = errors.New("it is a mail or saved page (MHTML) that is damaged")

// open parts a message's header from its body. It allows for a byte-order mark,
// and for a mailbox's "From " line.
func open(data []byte) (textproto.Header, []byte, error) {
	data = bytes.TrimLeft(data, "\uFEFF\r\n")
	if bytes.HasPrefix(data, []byte("From ")) {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	const largestHeader = 256 << 10
	start := bytes.NewReader(data[:min(len(data), largestHeader)])
	lines := bufio.NewReader(start)
	header, err := textproto.ReadHeader(lines)
	return header, data[int(start.Size())-start.Len()-lines.Buffered():], err
}

// Is tells a message. It asks more of a file that is not named as mail, since a
// memo also opens with "From:" and "Subject:".
func Is(data []byte, mediaType string) bool {
	header, _, err := open(data)
	has := header.Has
	// With lone carriage returns for line ends, all of it would pass for one field.
	return err == nil && bytes.Contains(data, []byte("\n")) && (has("MIME-Version") || has("From") && (has("Message-ID") || has("Received") || has("Content-Type")) ||
		mediaType == format.Mail && (has("From") || has("Subject") || has("Content-Type")))
}

// Read reads all that a mail program would show of a message, in order.
func Read(work *budget.Budget, data []byte) (plain.Document, error) {
	header, body, _ := open(data)
	r := reader{work: work, saved: !header.Has("To") && format.OfHeader(header.Get("Content-Type")) == "multipart/related"}
	passages, err := r.part(header, body, 0)
	switch {
	case err != nil:
		return plain.Document{}, err
	case r.page != nil:
		return *r.page, nil
	case len(passages) == 0 && r.attached:
		return plain.Document{}, errors.New("it is a mail with only attachments; save the attachment and give that")
	}
	words := &mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
	subject, _ := words.DecodeHeader(header.Get("Subject"))
	doc := join(passages)
	doc.Title = plain.Tidy(strings.ToValidUTF8(replyMarks().ReplaceAllString(subject, ""), "\uFFFD"))
	doc.Title = cmp.Or(doc.Title, doc.Headline())
	if from, err := (&mail.AddressParser{WordDecoder: words}).Parse(header.Get("From")); err == nil {
		doc.Source = plain.Tidy(cmp.Or(from.Name, from.Address))
	}
	doc.Published = dateOfStory(passages, subject, header.Get("Date"))
	return doc, nil
}

// reader walks the parts of a message.
type reader struct {
	work *budget.Budget
	// saved is set if the header is that of a saved page, and page once one is read.
	saved bool
	page  *plain.Document
	// attached is set once a part is passed over as an attachment.
	attached bool
}

// part returns the passages of a message or of a part of one.
func (r *reader) part(header textproto.Header, body []byte, depth int) ([]passage, error) {
	const deepest, stepsPerPart = 16, 4 << 10
	if depth > deepest {
		return nil, errors.New("it nests its parts deeper than the limit of 16")
	}
	if err := r.work.Spend(stepsPerPart + int64(len(body))); err != nil || r.page != nil {
		return nil, err
	}
	for _, name := range []string{"Content-Type", "Content-Disposition", "Content-Transfer-Encoding"} {
		header.Set(name, strict(header.Get(name)))
	}
	mediaType, parameters, _ := mime.ParseMediaType(cmp.Or(header.Get("Content-Type"), format.Text))
	isMessage := mediaType == format.Mail || mediaType == "message/global"
	switch {
	case strings.HasPrefix(mediaType, "multipart/"):
		return r.multipart(mediaType, textproto.NewMultipartReader(bytes.NewReader(body), parameters["boundary"]), depth)
	case isMessage:
	case mediaType != format.Text && mediaType != format.HTML, format.OfHeader(header.Get("Content-Disposition")) == "attachment":
		r.attached = true
		return nil, nil
	}
	// This undoes the transfer encoding and leaves the charset, which Decode knows
	// more of. The buffer is room for a line of any length.
	entity, _ := message.New(message.Header{Header: header}, bufio.NewReaderSize(bytes.NewReader(body), len(body)+1))
	content, err := io.ReadAll(entity.Body)
	if err != nil {
		return nil, errDamaged
	}
	if isMessage {
		return r.enclosed(content, depth)
	}
	return r.text(header, content, parameters)
}

// enclosed reads a message that was passed on whole, or is in a digest.
func (r *reader) enclosed(data []byte, depth int) ([]passage, error) {
	header, body, err := open(data)
	if err != nil {
		return nil, errDamaged
	}
	passages, err := r.part(header, body, depth+1)
	for i, p := range passages {
		if !p.forwarded {
			passages[i].forwarded, passages[i].sent = true, header.Get("Date")
		}
	}
	return passages, err
}

func (r *reader) text(header textproto.Header, data []byte, parameters map[string]string) ([]passage, error) {
	contentType := header.Get("Content-Type")
	text, assumed, err := format.Decode(data, contentType)
	if err != nil {
		return nil, err
	}
	var doc plain.Document
	switch location := header.Get("Content-Location"); {
	case format.OfHeader(contentType) != format.HTML:
		doc.Text = unwrapped(text, strings.EqualFold(parameters["format"], "flowed"), strings.EqualFold(parameters["delsp"], "yes"))
	case r.saved || location != "":
		doc, err = html.Page(r.work, text)
		doc.URL, doc.AssumedEncoding, r.page = cmp.Or(doc.URL, plain.WebAddress(location)), assumed, &doc
		return nil, err
	default:
		doc, err = html.Fragment(r.work, text)
	}
	doc.AssumedEncoding = assumed
	if err != nil {
		return nil, err
	}
	return passagesOf(r.work, doc)
}

// multipart reads each part in turn, or the best of several alternatives.
func (r *reader) multipart(mediaType string, parts *textproto.MultipartReader, depth int) ([]passage, error) {
	var all []passage
	best := 0
	for {
		part, err := parts.NextPart()
		if err != nil {
			// A file that is cut off after its text has lost only pictures.
			if errors.Is(err, io.EOF) || len(all) > 0 || r.page != nil {
				return all, nil
			}
			return nil, errDamaged
		}
		body, _ := io.ReadAll(part) // as above
		if mediaType == "multipart/digest" && !part.Header.Has("Content-Type") {
			part.Header.Set("Content-Type", format.Mail) // RFC 2046, 5.1.5
		}
		passages, err := r.part(part.Header, body, depth+1)
		if err != nil {
			return nil, err
		}
		if mediaType != "multipart/alternative" {
			all = append(all, passages...)
			continue
		}
		// A newsletter's plain copy often spells out each link, so it must be far longer to win.
		score := len(strings.Fields(join(passages).Text))
		if format.OfHeader(cmp.Or(part.Header.Get("Content-Type"), format.Text)) != format.Text {
			score *= 3
		}
		if score >= best {
			all, best = passages, score
		}
	}
}

// headerPiece matches a quoted string, a comment (RFC 5322, 3.2.2) or a value without quotes.
var headerPiece = lazy.Regexp(`"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.|\([^()]*\))*\)|=\s*[^"(;\s][^(;]*`)

// strict rewrites a header's value as package mime takes it: with no comments,
// and with each parameter's value in quotes.
func strict(value string) string {
	const longest = 2 << 10 // bytes; only a file's name comes near it
	return strings.TrimSpace(headerPiece().ReplaceAllStringFunc(value[:min(len(value), longest)], func(piece string) string {
		switch piece[0] {
		case '(':
			return ""
		case '=':
			return `="` + strings.TrimSpace(piece[1:]) + `"`
		}
		return piece
	}))
}
