package mail

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/budget"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// passage is a stretch of a mail's text by one sender.
type passage struct {
	plain.Document
	// forwarded is set if it comes from an earlier mail, and sent is that one's date as written.
	forwarded bool
	sent      string
}

// The names of the fields that a mail program writes above a message that it passes on.
const (
	fromNames  = `from|von|de|da|van|från|fra|от`
	dateNames  = `date|sent|datum|gesendet|envoyé|fecha|enviad[oa](?: el| em)?|data|inviato|verzonden|skickat|sendt|dato|дата|отправлено`
	otherNames = `to|b?cc|reply-to|subject|organi[sz]ation|importance|attachments|message(?:-id)?|content-type|an|antwort an|kopie|betreff|` +
		`à|pour|répondre à|objet|sujet|para|asunto|assunto|a|oggetto|aan|onderwerp|till?|ämne|emne|кому|тема`
)

var (
	replyMarks  = lazy.Regexp(`^(?i:\s*(?:re|fwd?|aw|wg|tr|rv|sv)\s*:\s*)+`)
	forwardMark = lazy.Regexp(`(?i)\b(?:fwd?|wg|tr|rv)\s*:`)
	field       = lazy.Regexp(`^(?i)\*?(?:(` + fromNames + `)|(` + dateNames + `)|` + otherNames + `)[\s\pZ]?:\*?(.*)`)
	// rule matches the line that may stand above those fields.
	rule = lazy.Regexp(`^(?:[-_]{2,}(?:.*[-_]{2})?|.*(?i:forwarded|weitergeleitet|réexpédié|transféré|reenviado|inoltrato|doorgestuurd).{0,20}:)$`)
	// attribution matches the line above a quotation, with the date in it.
	attribution = lazy.Regexp(`^(?:On|Am|Le|El|Op) (.*\d{4}(?:\D{1,6}\d\d?:\d\d(?::\d\d)?(?:[\s\pZ][AaPp][Mm])?)?).*(?:wrote|schrieb.*|a écrit|escribió|schreef.*)[\s\pZ]?:$`)
)

// passagesOf parts a text at the header of each mail that it quotes. It leaves
// out those headers, and each sender's signature.
func passagesOf(work *budget.Budget, doc plain.Document) (passages []passage, err error) {
	var current passage
	lines := strings.Split(doc.Text, "\n")
	for start, at := 0, 0; at <= len(lines); at++ {
		length, sent, searched := headerAt(lines[at:])
		if err := work.Spend(24 * int64(searched)); err != nil {
			return nil, err
		}
		if length == 0 && at < len(lines) {
			continue
		}
		own := lines[start:at]
		if signature := slices.Index(own, signatureMark); signature >= 0 {
			own = own[:signature]
		}
		var out plain.Builder
		for block := range strings.SplitSeq(strings.Join(own, "\n"), "\n\n") {
			out.Add(block, plain.Body)
		}
		if current.Text = out.Document().Text; current.Text != "" {
			passages = append(passages, current)
		}
		current, start = passage{forwarded: true, sent: sent}, at+length
		at = max(at, start-1)
	}
	if len(passages) > 0 {
		first := &passages[0]
		first.Marks, first.AssumedEncoding = doc.Marks, doc.AssumedEncoding
	}
	return passages, nil
}

// headerAt returns how many lines a quoted mail's header takes at the start of
// lines, or 0, the date that it gives, and the bytes that were searched.
func headerAt(lines []string) (length int, sent string, searched int) {
	const mostLines, longestLine = 24, 1000
	if len(lines) == 0 || lines[0] == "" || len(lines[0]) > longestLine {
		return 0, "", 0
	}
	if quoted := attribution().FindStringSubmatch(lines[0]); quoted != nil && plain.Published(quoted[1]) != "" {
		return 1, quoted[1], len(lines[0])
	}
	// Fields stand on lines that follow each other or, in HTML, in a paragraph each.
	marks, from, compact := 0, false, false
	for i, line := range lines[:min(len(lines), mostLines)] {
		searched += 1 + min(len(line), longestLine)
		named := field().FindStringSubmatch(line[:min(len(line), longestLine)])
		follows := i > 0 && length == i
		if named != nil && (named[1] == "" || !from) && (named[2] == "" || sent == "") {
			marks, length, from, compact = marks+1, i+1, from || named[1] != "", follows
			if named[2] != "" {
				sent = named[3]
			}
		} else if i == 0 && rule().MatchString(line) {
			marks++
		} else if follows && strings.Contains(line, "@") { // a list of addresses goes on
			length++
		} else if line != "" || compact {
			break
		}
	}
	if !from || marks < 3 {
		return 0, "", searched
	}
	return length, sent, searched
}

// join makes one document of passages. A picture may have parted a sentence.
func join(passages []passage) (doc plain.Document) {
	var text strings.Builder
	for i, p := range passages {
		first, _ := utf8.DecodeRuneInString(p.Text)
		switch {
		case i == 0:
		case p.sent == passages[i-1].sent && !words.EndsSentence(passages[i-1].Text) && (unicode.IsLower(first) || unicode.IsDigit(first)):
			text.WriteString(" ")
		default:
			text.WriteString("\n\n")
		}
		text.WriteString(p.Text)
		doc.Append(p.Marks)
		doc.AssumedEncoding = doc.AssumedEncoding || p.AssumedEncoding
	}
	doc.Text = text.String()
	doc.DropLostLines()
	return doc
}

// dateOfStory returns the date of the longest passage: the one in its opening, or
// else the day on which it was first sent. A covering note counts for less.
func dateOfStory(passages []passage, subject, sent string) string {
	const coverShare = 8
	isForward := forwardMark().MatchString(subject)
	var story passage
	longest := 0
	for _, p := range passages {
		length := len(p.Text)
		if isForward && !p.forwarded {
			length /= coverShare
		}
		if length >= longest {
			story, longest = p, length
		}
	}
	if story.forwarded {
		sent = story.sent
	}
	story.ReadOpening()
	return cmp.Or(story.Published, plain.Published(sent))
}

// signatureMark is the line above a signature (RFC 3676, 4.3).
const signatureMark = "-- "

// unwrapped returns plain mail without its marks of quotation, and with the soft
// line breaks of RFC 3676 undone.
func unwrapped(text string, flowed, delSp bool) string {
	var out strings.Builder
	quoted := false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		// A lone ">" before a figure says "more than".
		next, _ := utf8.DecodeRuneInString(line[min(len(line), 1):])
		quoted = strings.HasPrefix(line, ">") && (flowed || quoted || !unicode.In(next, unicode.Nd, unicode.Sc))
		if quoted {
			line = quotation().ReplaceAllString(line, "")
		} else if flowed {
			line = strings.TrimPrefix(line, " ")
		}
		switch soft := flowed && strings.HasSuffix(line, " "); {
		case line == signatureMark:
			line += "\n"
		case soft && delSp:
			line = line[:len(line)-1]
		case !soft:
			line = strings.TrimSpace(line) + "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}

// quotation matches the marks before a quoted line, but not a ">" that opens its words.
var quotation = lazy.Regexp(`^>+(?: >+(?: |$)|>+ ?)* ?`)
