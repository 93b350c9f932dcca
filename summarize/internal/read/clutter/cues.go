package clutter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
)

// kind is the sort of evidence that a cue gives. No cue decides alone: each
// kind needs a shape, a place or another kind beside it.
type kind uint32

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
	// opening is boilerplate at the start of a sentence.
	opening
	// scene says what a picture shows, and signoff who worked on a story.
	scene
	signoff
	// by introduces an author.
	by
	// update announces a later addition.
	update
	// self points at the page that it stands on, and site names the web's machinery.
	self
	site
	// chatter is the small talk of a meeting.
	chatter
	// legal belongs to a notice of copyright.
	legal
	// The rest name a section's [Kind].
	bodySection
	abstractSection
	introductionSection
	conclusionSection
	backgroundSection
	definitionsSection
	contentsSection
	referencesSection
	thanksSection

	address     = reader | publisher
	sectionName = bodySection | abstractSection | introductionSection | conclusionSection | backgroundSection |
		definitionsSection | contentsSection | referencesSection | thanksSection
	// telling cues count wherever they stand. The others need one of them, or a place at the start.
	telling = formula | channel | scene | signoff
)

var kinds = map[string]kind{
	"head": head, "formula": formula, "call": call, "channel": channel,
	"opener": opener, "reader": reader, "publisher": publisher,
	"consent": consent, "agency": agency, "trade": trade, "opening": opening, "scene": scene, "signoff": signoff,
	"by": by, "update": update, "self": self, "site": site, "chatter": chatter, "legal": legal, "section": bodySection,
	"abstract-section": abstractSection, "introduction-section": introductionSection, "conclusion-section": conclusionSection, "background-section": backgroundSection,
	"definitions-section": definitionsSection, "contents-section": contentsSection, "references-section": referencesSection, "thanks-section": thanksSection,
}

// cue is a phrase in the spelling of appendWords. It ends with a space unless
// its last word may take any ending.
type cue struct {
	phrase string
	kind   kind
	label  Label
}

func (c cue) words() int { return strings.Count(strings.TrimSpace(c.phrase), " ") + 1 }

func (c cue) opens(words []byte) bool {
	n := len(c.phrase)
	return n <= len(words) && c.phrase[n-1] == words[n-1] && string(words[:n]) == c.phrase
}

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
	// telling holds the cues of those kinds.
	telling sieve
}

// cuesOf holds a language's cues with those that its setting "cues-from" names.
var cuesOf = lang.Derive(func(l *lang.Language) *cueSet {
	set := &cueSet{telling: sieve{phrases: map[uint64][]string{}}}
	if lender := lang.Get(l.Setting("cues-from")); lender != l {
		set.load(lender)
	}
	set.load(l)
	for _, list := range &set.byStart {
		slices.SortStableFunc(list, func(a, b cue) int { return len(b.phrase) - len(a.phrase) })
	}
	return set
})

// load reads the sections "cue KIND" and "cue KIND LABEL", which list phrases
// parted by commas. A phrase that ends in * may take any ending.
func (s *cueSet) load(l *lang.Language) {
	for _, section := range l.Sections() {
		header, isCue := strings.CutPrefix(section, "cue ")
		if !isCue {
			continue
		}
		kindName, labelName, _ := strings.Cut(header, " ")
		c := cue{kind: kinds[kindName], label: Label(slices.Index(names[:], labelName))}
		for entry := range strings.SplitSeq(strings.Join(l.Lines(section), ","), ",") {
			c.phrase = string(appendWords(nil, entry))
			if strings.HasSuffix(entry, "*") {
				c.phrase = strings.TrimSuffix(c.phrase, " ")
			}
			start := startKey([]byte(c.phrase))
			s.byStart[start] = append(s.byStart[start], c)
			if c.kind&telling != 0 {
				s.telling.add(strings.Trim(entry, " *"))
			}
		}
	}
}

// plainByte turns ASCII capitals to small letters, and all else in ASCII but
// digits to a space.
var plainByte = func() (table [utf8.RuneSelf]byte) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = ' '
		if lang.InWord(c) {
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
		if lang.InWord(r) {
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
