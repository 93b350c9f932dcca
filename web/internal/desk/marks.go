package desk

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// token names a sentence, or one of its notes, by what it is: its box and a
// digest of its words.
type token struct {
	// id is where it was last seen, or "" if it was not found.
	id          string
	digest, key string
	// note is what a note's id adds to its sentence's.
	note string
}

func tokenOf(sentence api.Sentence, key string) token {
	return token{id: sentence.ID, digest: digestOf(sentence.Text), key: key}
}

func parseTokens(words []string) []token {
	tokens := make([]token, len(words))
	for i, word := range words {
		var parts [4]string
		copy(parts[:], strings.Split(word, "."))
		tokens[i] = token{parts[0], parts[1], parts[2], parts[3]}
	}
	return tokens
}

func (t token) String() string {
	return strings.TrimRight(strings.Join([]string{t.id, t.digest, t.key, t.note}, "."), ".")
}

func (t token) is(other token) bool {
	return t.digest == other.digest && t.note == other.note && (t.key == other.key || t.id != "" && t.id == other.id)
}

// splitID parts the id of a note into its sentence's, such as "a1s4", and the rest.
func splitID(id string) (sentence, note string) {
	_, number, _ := strings.Cut(id, "s")
	note = strings.TrimLeft(number, "0123456789")
	return strings.TrimSuffix(id, note), note
}

// The signs that start the words of encoded marks.
const (
	pinned      = '+'
	dropped     = '-' // the fact, in every wording
	reworded    = '~' // this wording alone
	unnoted     = '!'
	moreSign    = '>'
	keptSign    = '*'
	awaySign    = '^'
	groupedSign = '@'
)

// mark is a decision about a sentence. A drop lists the other wordings after the
// sentence, and holds for as long as any of them is there.
type mark struct {
	sign   byte
	tokens []token
}

// current is the first of its sentences that was found, or else the first.
func (m mark) current() token {
	return m.tokens[max(slices.IndexFunc(m.tokens, func(t token) bool { return t.id != "" }), 0)]
}

// marks are all that the user decided about sentences and articles, and what Undo
// takes back. No edit clears one: while its sentence is missing, it waits.
type marks struct {
	sentences []mark
	// more names a heading once for each sentence that its section gains in the outline.
	more []token
	// kept holds the keys of the articles that may not be left out, and away
	// those that are outside the story being worked on.
	kept, away map[string]bool
	// stories labels, by key, the articles that the user has grouped.
	stories map[string]int
}

// parseMarks reads what String wrote, and skips any other word.
func parseMarks(encoded string) marks {
	m := marks{kept: map[string]bool{}, away: map[string]bool{}, stories: map[string]int{}}
	for word := range strings.FieldsSeq(encoded) {
		switch sign, rest := word[0], word[1:]; sign {
		case pinned, dropped, reworded, unnoted:
			m.sentences = append(m.sentences, mark{sign, parseTokens(strings.Split(rest, ","))})
		case moreSign:
			m.more = append(m.more, parseTokens([]string{rest})...)
		case keptSign:
			m.kept[rest] = true
		case awaySign:
			m.away[rest] = true
		case groupedSign:
			key, label, _ := strings.Cut(rest, "=")
			if n, err := strconv.Atoi(label); err == nil && n > 0 {
				m.stories[key] = n
			}
		}
	}
	return m
}

func (m *marks) String() string {
	var words []string
	for _, mark := range m.sentences {
		tokens := make([]string, len(mark.tokens))
		for i, t := range mark.tokens {
			tokens[i] = t.String()
		}
		words = append(words, string(mark.sign)+strings.Join(tokens, ","))
	}
	for _, heading := range m.more {
		words = append(words, string(moreSign)+heading.String())
	}
	for _, key := range slices.Sorted(maps.Keys(m.kept)) {
		words = append(words, string(keptSign)+key)
	}
	for _, key := range slices.Sorted(maps.Keys(m.away)) {
		words = append(words, string(awaySign)+key)
	}
	for _, key := range slices.Sorted(maps.Keys(m.stories)) {
		words = append(words, string(groupedSign)+key+"="+strconv.Itoa(m.stories[key]))
	}
	return strings.Join(words, " ")
}

// clear takes back the marks on the given sentences or notes.
func (m *marks) clear(tokens ...token) {
	m.sentences = slices.DeleteFunc(m.sentences, func(mark mark) bool { return slices.ContainsFunc(tokens, mark.current().is) })
}

// set marks the first of the tokens, in place of any other mark that it had.
func (m *marks) set(sign byte, tokens ...token) {
	if !slices.ContainsFunc(m.sentences, func(mark mark) bool { return mark.sign == sign && mark.current().is(tokens[0]) }) {
		m.clear(tokens[0])
		m.sentences = append(m.sentences, mark{sign, tokens})
	}
}

// group makes the moved articles one story with the target, or with no such
// target a new one. It first labels the stories on show, so that they stay as they are.
func (m *marks) group(shown [][]string, target string, moved []string) {
	last := 0
	for _, label := range m.stories {
		last = max(last, label)
	}
	for _, keys := range shown {
		last++
		label := last
		for _, key := range keys {
			label = cmp.Or(m.stories[key], label)
		}
		for _, key := range keys {
			m.stories[key] = cmp.Or(m.stories[key], label)
		}
	}
	label := cmp.Or(m.stories[target], last+1)
	for _, key := range moved {
		m.stories[key] = label
	}
}

// apply returns the request with the marks on sentences, where they were last
// seen. Of two marks that meet on one sentence, the later holds.
func (m *marks) apply(request api.Request) api.Request {
	lists := map[byte]*[]string{pinned: &request.Pin, dropped: &request.Exclude, reworded: &request.ExcludeWording, unnoted: &request.OmitNotes}
	taken := map[string]bool{}
	for _, mark := range slices.Backward(m.sentences) {
		if t := mark.current(); t.id != "" && !taken[t.id+t.note] {
			*lists[mark.sign], taken[t.id+t.note] = append(*lists[mark.sign], t.id+t.note), true
		}
	}
	for _, list := range lists {
		slices.Reverse(*list)
	}
	for _, heading := range m.more {
		if request.Outline && heading.id != "" {
			request.More = append(request.More, heading.id)
		}
	}
	return request
}

// locate finds each marked sentence and heading among an answer's sources, whose boxes
// have the given keys: where it was, or else in its own box. What is dropped stays out of
// a reprint too, but a pin cites its article and never leaves it.
func (m *marks) locate(a answer, keys []string) {
	if len(m.sentences)+len(m.more) == 0 {
		return
	}
	byDigest := map[string][]token{}
	for i, source := range a.sources {
		for _, sentence := range source.Sentences {
			if t := tokenOf(sentence, keys[i]); !source.Known {
				byDigest[t.digest] = append(byDigest[t.digest], t)
			}
		}
	}
	for _, mark := range m.sentences {
		for i, t := range mark.tokens {
			mark.tokens[i].id = t.among(byDigest[t.digest], mark.sign == dropped)
		}
	}
	if !a.request.Outline { // In another view the headings wait where they were.
		return
	}
	for i, t := range m.more {
		// A table of contents has a heading's words too.
		headings := slices.DeleteFunc(slices.Clone(byDigest[t.digest]), func(alike token) bool {
			return !slices.ContainsFunc(a.outline, func(section api.Section) bool { return section.ID == alike.id })
		})
		m.more[i].id = t.among(headings, false)
	}
}

// among returns the id of the sentence that t names, of some with its words, or "".
func (t token) among(alikes []token, inAnyBox bool) string {
	var best token
	for _, alike := range alikes {
		if alike.key == t.key && (best.key != t.key || alike.id == t.id) || best.id == "" && inAnyBox {
			best = alike
		}
	}
	return best.id
}

// marksOf returns the marks of a request, given the reply that numbered its sentences.
func marksOf(request api.Request, sources []api.Source, keys []string) marks {
	m := parseMarks("")
	tokens := map[string]token{}
	for i, source := range sources {
		for _, sentence := range source.Sentences {
			tokens[sentence.ID] = tokenOf(sentence, keys[i])
		}
	}
	add := func(sign byte, ids []string) {
		for _, id := range ids {
			sentence, note := splitID(id)
			if t, exists := tokens[sentence]; exists {
				t.note = note
				m.sentences = append(m.sentences, mark{sign, []token{t}})
			}
		}
	}
	add(dropped, request.Exclude)
	add(reworded, request.ExcludeWording)
	add(pinned, request.Pin)
	add(unnoted, request.OmitNotes)
	for _, id := range request.More {
		m.more = append(m.more, tokens[id])
	}
	for i, article := range request.Articles {
		if article.Keep {
			m.kept[keys[i]] = true
		}
	}
	return m
}
