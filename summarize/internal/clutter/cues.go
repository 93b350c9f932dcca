package clutter

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/segment"
)

// kind is the sort of evidence that a cue gives. No cue decides alone: each
// kind needs a shape, a place or another kind beside it.
type kind uint16

const (
	// head names a piece of furniture when set off at the start of a line.
	head kind = 1 << iota
	// formula is boilerplate wherever it stands, unless someone is quoted.
	formula
	// call tells the reader to do something.
	call
	// opener may be a call at the start of a sentence, and is mostly not one.
	opener
	// channel is a thing that a publisher offers, or a place it offers it.
	channel
	// reader speaks to the reader, and publisher as the publisher.
	reader
	publisher
	// consent belongs to the vocabulary of cookie notices.
	consent
	// agency is a news or picture agency, or a word of a picture credit.
	agency
	// trade says that someone writes for a living.
	trade

	address = reader | publisher
)

var kinds = map[string]kind{
	"head": head, "formula": formula, "call": call, "channel": channel,
	"opener": opener, "reader": reader, "publisher": publisher,
	"consent": consent, "agency": agency, "trade": trade,
}

// cue is a phrase in the spelling of appendWords. It ends with a space unless
// its last word may take any ending.
type cue struct {
	phrase string
	kind   kind
	label  Label
}

func (c cue) words() int { return strings.Count(strings.TrimSpace(c.phrase), " ") + 1 }

// startBits sizes the table of cues so that most of its lists are empty.
const startBits = 11

// startKey hashes the first three bytes of words, by Knuth's multiplicative method.
func startKey(words []byte) uint32 {
	return (uint32(words[0])<<16 | uint32(words[1])<<8 | uint32(words[2])) * 0x9e3779b1 >> (32 - startBits)
}

// cueSet holds the cues of one language.
type cueSet struct {
	// byStart lists cues under their startKey, longest first.
	byStart [1 << startBits][]cue
	sieve   sieve
}

//go:embed cues/*.txt
var cueFiles embed.FS

// cueSets holds English cues with those of each language, since sites in any
// language carry English furniture.
var cueSets = map[string]func() *cueSet{
	"en": lazyCues("en"), "es": lazyCues("en", "es"), "fr": lazyCues("en", "fr"), "ru": lazyCues("en", "ru"),
	"sv": lazyCues("en", "sv"), "no": lazyCues("en", "no"), "hu": lazyCues("en", "hu"), "de": lazyCues("en", "de"),
}

func lazyCues(names ...string) func() *cueSet {
	return sync.OnceValue(func() *cueSet {
		set := new(cueSet)
		for _, name := range names {
			file, err := cueFiles.ReadFile("cues/" + name + ".txt")
			if err != nil {
				panic(err) // Only embedded files are named.
			}
			set.parse(string(file))
		}
		for _, list := range &set.byStart {
			slices.SortStableFunc(list, func(a, b cue) int { return len(b.phrase) - len(a.phrase) })
		}
		return set
	})
}

// parse reads sections that open with "[kind]" or "[kind label]" and list
// phrases parted by commas. A phrase that ends in * may take any ending.
func (s *cueSet) parse(file string) {
	for _, section := range strings.Split(file, "[")[1:] {
		header, body, _ := strings.Cut(section, "]")
		kindName, labelName, _ := strings.Cut(header, " ")
		c := cue{kind: kinds[kindName], label: Label(slices.Index(names[:], labelName))}
		for entry := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == ',' || r == '\n' }) {
			c.phrase = string(appendWords(nil, entry))
			if strings.HasSuffix(entry, "*") {
				c.phrase = strings.TrimSuffix(c.phrase, " ")
			}
			start := startKey([]byte(c.phrase))
			s.byStart[start] = append(s.byStart[start], c)
			if c.kind&(formula|channel) != 0 {
				s.sieve.add(strings.Trim(entry, " *"))
			}
		}
	}
}

// plainByte turns ASCII capitals to small letters, and all else in ASCII but
// digits to a space.
var plainByte = func() (table [utf8.RuneSelf]byte) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = ' '
		if segment.InWord(c) {
			table[c] = byte(unicode.ToLower(c))
		}
	}
	return table
}()

// appendWords appends the words of text in lower case, each followed by a space.
func appendWords(dst []byte, text string) []byte {
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf {
			if c = plainByte[c]; c != ' ' || len(dst) > 0 && dst[len(dst)-1] != ' ' {
				dst = append(dst, c)
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if segment.InWord(r) {
			dst = lang.AppendLower(dst, text[i:i+size])
		} else if len(dst) > 0 && dst[len(dst)-1] != ' ' {
			dst = append(dst, ' ')
		}
		i += size
	}
	if len(dst) > 0 && dst[len(dst)-1] != ' ' {
		dst = append(dst, ' ')
	}
	return dst
}

// evidence is what the cues say about a text.
type evidence struct {
	// first holds the kinds that open the text, and all those anywhere in it.
	first, all kind
	// head is the longest head cue that opens the text, in headWords words.
	head      Label
	headWords int
	// anyHead is the first head cue anywhere.
	anyHead Label
	// callWords is the length of the longest call or opener that opens the text,
	// and offered is set if a channel comes right after it.
	callWords int
	offered   bool
	// formula is the label of the first formula.
	formula Label
	// depicts is set by a word for a picture.
	depicts bool
	// words counts the text's words, covered those inside head, call, channel
	// or agency cues, and consents the consent cues.
	words, covered, consents int
}

// longestJudged is how much of a text the cues read, in bytes.
const longestJudged = 700

// weigh looks for cues at each of the first limit words of text.
func (s *cueSet) weigh(text string, limit int) evidence {
	var buf [longestJudged + 8]byte
	words := appendWords(buf[:0], text[:min(len(text), longestJudged)])
	var e evidence
	for pos, coveredTo := 0, 0; pos < len(words) && e.words < limit; e.words++ {
		if rest := words[pos:]; len(rest) >= 3 {
			for _, c := range s.byStart[startKey(rest)] {
				if len(c.phrase) <= len(rest) && c.phrase[len(c.phrase)-1] == rest[len(c.phrase)-1] && string(rest[:len(c.phrase)]) == c.phrase {
					e.add(c)
					if c.kind&(head|call|opener|channel|agency) != 0 {
						coveredTo = max(coveredTo, pos+len(c.phrase))
					}
				}
			}
		}
		if pos < coveredTo {
			e.covered++
		}
		pos += slices.Index(words[pos:], ' ') + 1
	}
	return e
}

// add counts a cue that starts at the word now being read.
func (e *evidence) add(c cue) {
	e.all |= c.kind
	if e.words == 0 {
		e.first |= c.kind
	}
	if c.kind == head && e.anyHead == Story {
		e.anyHead = c.label
	}
	e.depicts = e.depicts || c.kind == agency && c.label == Caption
	switch {
	case c.kind == head && e.words == 0 && e.head == Story:
		e.head, e.headWords = c.label, c.words()
	case c.kind&(call|opener) != 0 && e.words == 0:
		e.callWords = max(e.callWords, c.words())
	case c.kind == channel && e.words <= e.callWords:
		e.offered = true
	case c.kind == formula && e.formula == Story:
		e.formula = c.label
	case c.kind == consent:
		e.consents++
	}
}

// mayOpen reports whether a head, a call or an opener may start text. It reads
// only a few bytes, since every sentence is asked.
func (s *cueSet) mayOpen(text string) bool {
	const glance = 14
	var buf [2 * glance]byte
	words := appendWords(buf[:0], text[:min(len(text), glance)])
	if len(text) > glance && len(words) > 0 {
		// The space that appendWords adds may fall inside a word.
		words = words[:len(words)-1]
	}
	if len(words) < 3 {
		return false
	}
	for _, c := range s.byStart[startKey(words)] {
		n := min(len(words), len(c.phrase))
		if c.kind&(head|call|opener) != 0 && string(words[:n]) == c.phrase[:n] {
			return true
		}
	}
	return false
}

// longestOpening bounds a cue that opens a text, in bytes.
const longestOpening = 44

// opening returns the kinds of cue that open text, reading little of it.
func (s *cueSet) opening(text string) kind {
	return s.weigh(text[:min(len(text), longestOpening)], 1).first
}
