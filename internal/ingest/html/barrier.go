package html

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/summarize/words"
)

// A site may answer with something other than the article, or with its start alone.

var (
	errSignIn    = errors.New("it is a sign-in or subscription page, not an article; open the story in a browser and paste its text")
	errNotFound  = errors.New(`it is a "not found" or error page, not an article; check the link`)
	errBotCheck  = errors.New("it is a bot check or a page that needs scripts, not an article; open it in a browser and paste its text")
	errConsent   = errors.New("it is a cookie consent page, not an article; open the story in a browser and paste its text")
	errRedirect  = errors.New("it only leads on to another page; give the link of that one")
	errFrontPage = errors.New("it is a front page or a list of links, not an article; give the link of one story")
)

// Sizes in bytes of text.
const (
	// largestNotice bounds a page that only says why it has no story, and a pitch.
	largestNotice = 900
	// largestTeaser bounds the start of a story that a paywall shows.
	largestTeaser = 1500
	// largestCard bounds a linked headline with its summary.
	largestCard = 600
)

// signs is what a whole page shows of being no article, before its furniture goes.
type signs struct {
	// titles holds the parts of its titles and its headline.
	titles []string
	// article is set when the page calls itself one.
	article bool
	// password is set by a field for one, and paid by metadata that says so.
	password, paid bool
	// texts holds the runs of text outside the margins.
	texts []string
	cards cards
}

func signsOf(page *html.Node, meta metadata, title string) signs {
	s := signs{article: meta.article, paid: meta.paid, cards: cardsOf(page, meta.url)}
	for _, title := range append([]string{title}, meta.titles...) {
		s.titles = append(s.titles, titleSeparator().Split(title, -1)...)
	}
	// A paywall's page has little text, so a long one need not be searched to its end.
	unsearched := 16 * largestTeaser
	for node := range page.Descendants() {
		s.password = s.password || node.DataAtom == atom.Input && strings.EqualFold(attribute(node, "type"), "password") &&
			closest(node, isMargin) == nil
		if text := strings.TrimSpace(node.Data); node.Type == html.TextNode && unsearched > 0 && len(text) > plain.ShortestProse/4 &&
			!isUnread(node.Parent) && closest(node, isMargin) == nil {
			unsearched -= len(text)
			s.texts = append(s.texts, text)
		}
	}
	return s
}

// removeGates takes out the offers that a page's own markup calls a paywall, and
// tells whether there were any. Sites also give that name to the story behind it.
func removeGates(page *html.Node) (found bool) {
	namesGate := func(name string) bool { return name == "paywall" || name == "regwall" || name == "gate" }
	pastStart := false // A login link above the story is no gate.
	prune(page, func(node *html.Node, w weight) bool {
		if node.DataAtom == atom.P {
			pastStart = pastStart || isProse(node)
			return false
		}
		isGate := pastStart && w.text > 0 && w.text <= largestCard && slices.ContainsFunc(namesOf(node), namesGate) &&
			closest(node, isMargin) == nil && pitches(plain.CueOffer, textOf(node))
		found = found || isGate
		return isGate
	})
	return found
}

// walled tells a page that shows a paywall anywhere.
func (s signs) walled(storySize int) bool {
	return s.paid || slices.ContainsFunc(s.texts, func(text string) bool {
		return len(text) <= largestCard && isPitch(text, storySize)
	})
}

func isMargin(node *html.Node) bool { return is(atom.Nav, atom.Header, atom.Footer, atom.Aside)(node) }

// judge refuses a page that is no article, and ends a teaser at its last whole sentence.
func (s signs) judge(doc *plain.Document) error {
	blocks := strings.Split(doc.Text, "\n\n")
	if err := s.notice(blocks, len(doc.Text)); err != nil {
		return err
	}
	if !s.article && s.cards.fill(blocks) {
		return errFrontPage
	}
	if doc.Text == "" {
		return errNoText
	}
	end := len(blocks)
	for i, size := end-1, 0; i >= 0 && size+len(blocks[i]) <= largestNotice; i-- {
		if size += len(blocks[i]); isPitch(blocks[i], len(doc.Text)) || i > 0 && breaksOff(doc, blocks[i-1]) && (pitches(plain.CueOffer, blocks[i]) || pitches(plain.CuePitch, blocks[i])) {
			end = i
		}
	}
	// The pitch may follow the teaser's last words in one paragraph.
	if end < len(blocks) {
		if teaser, _, ok := strings.Cut(strings.Replace(blocks[end], "...", "…", 1), "…"); ok && !plain.CueOffer.In(teaser) && !plain.CuePaywall.In(teaser) {
			blocks = slices.Insert(blocks, end, teaser+"…")
			end++
		}
	}
	if end == len(blocks) && (len(doc.Text) > largestTeaser && !trailsOff(doc.Text) || !s.walled(len(doc.Text))) {
		return nil
	}
	for end > 0 && (slices.Contains(doc.Headings, blocks[end-1]) || leadsToPitch(blocks[end-1])) {
		end--
	}
	story := strings.Join(blocks[:end], "\n\n")
	if story = wholeSentences(story); story == "" {
		return errSignIn
	}
	doc.Text, doc.CutShort = story, true
	doc.DropLostLines()
	return nil
}

// notice names a page with little text that says at once why it has no story.
func (s signs) notice(blocks []string, size int) error {
	if size > largestNotice {
		return nil
	}
	var opening string
	prose := 0
	for _, block := range blocks {
		if prose == 0 && !isReported(block) {
			opening += block + "\n"
		}
		if len(block) >= 2*plain.ShortestProse && words.EndsSentence(block) {
			prose++
		}
	}
	switch says := func(c plain.Cue) bool {
		return (prose < 2 || !s.article) && slices.ContainsFunc(s.titles, c.Is) || !s.article && c.In(opening)
	}; {
	case says(plain.CueBotCheck):
		return errBotCheck
	case says(plain.CueNotFound):
		return errNotFound
	case says(plain.CueSignIn), s.password && prose < 2 && !s.article && s.cards.count < fewestCards, size == 0 && s.walled(0):
		return errSignIn
	case says(plain.CueRedirect):
		return errRedirect
	case says(plain.CueConsent):
		return errConsent
	}
	return nil
}

// pitches tells a block in which the site itself says one of a cue's phrases.
func pitches(c plain.Cue, block string) bool {
	return !isReported(block) && (c.In(block) || c.Is(block))
}

// isPitch tells a paywall's words: a stock phrase or, after a text no longer than
// a teaser, any offer of what the page withholds.
func isPitch(block string, storySize int) bool {
	return pitches(plain.CuePaywall, block) || storySize <= largestTeaser+largestNotice && len(block) <= largestCard &&
		pitches(plain.CueOffer, block) && plain.CueWithheld.In(block) && !plain.CueNoPitch.In(block)
}

// leadsToPitch tells the words that a site sets above its offer.
func leadsToPitch(block string) bool {
	isQuestion := len(block) <= 2*plain.ShortestProse && strings.HasSuffix(block, "?")
	return isQuestion || len(block) <= largestCard && (pitches(plain.CuePitch, block) || pitches(plain.CueWithheld, block) && !plain.CueNoPitch.In(block))
}

// isReported tells a block that quotes someone, as a story about paywalls would.
func isReported(block string) bool { return strings.ContainsAny(block, `"“”«»„`) }

// breaksOff tells a paragraph that ends in an ellipsis, or in the middle of a sentence.
func breaksOff(doc *plain.Document, block string) bool {
	last, _ := utf8.DecodeLastRuneInString(block)
	return trailsOff(block) || len(block) >= plain.ShortestProse && unicode.IsLower(last) &&
		!strings.HasPrefix(block, "•") && !slices.Contains(doc.Headings, block) && !slices.Contains(doc.Captions, block)
}

func trailsOff(text string) bool {
	text = strings.TrimRight(text, "]) ")
	return strings.HasSuffix(text, "…") || strings.HasSuffix(text, "...")
}

// wholeSentences cuts a text after the last sentence that is sure to be whole.
// A stop after a short word may be an abbreviation's, and is passed over.
func wholeSentences(text string) string {
	for !words.EndsSentence(text) || trailsOff(text) {
		cut := strings.LastIndexFunc(text, unicode.IsSpace)
		if cut < 0 {
			return ""
		}
		endsBlock := text[cut] == '\n'
		text = strings.TrimSpace(text[:cut])
		if word := text[strings.LastIndexFunc(text, unicode.IsSpace)+1:]; !endsBlock && mayBeAbbreviation(word) {
			text = strings.TrimSuffix(text, ".")
		}
	}
	return text
}

func mayBeAbbreviation(word string) bool {
	return strings.Count(word, ".") > 1 || len(word) <= len("Prof.") && strings.ContainsFunc(word, unicode.IsUpper)
}
