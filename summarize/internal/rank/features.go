package rank

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// The features of a sentence of a document. Logarithms are natural.
const (
	dBias         = iota
	dRank         // log of its TextRank score, as a share of its document's best
	dPlace        // log of its place in its section, from 1
	dRest         // log of the sentences from it to the section's end
	dPosition     // log of its place in the document
	dLate         // the same as a share
	dSize         // log of the document's sentences
	dIntroduction // it is in the front, which says what the document is
	dConclusion   // its heading names a conclusion
	dBackground   // or earlier work
	dTitleCovered // the share of the title's terms that it has
	dTitleShare   // the share of its terms that the title has
	dSpread       // the mean share of the sections that use its terms
	dFrequency    // the mean log of the sentences that use them
	dIntroduces   // the same, counting only the terms that it is first to use
	dRare         // the share of its terms that no other sentence has
	dSymbols      // the share of its characters that are digits or symbols
	dLength       // log of its words
	dShort        // it has few
	dParagraph    // it opens a paragraph
	dAside        // it is a question, a list item or the like
	dLeans        // it needs the sentence before
	dSelf         // it has "this paper" or the like, which counts less the more often the document does
	dAnnounces    // that or "we" comes right before a verb such as "propose"
	dWe           // it has "we"
	dDetail       // it has a word such as "figure" or "example"
	documentFeatures
)

var documentNames = [documentFeatures]string{
	"bias", "rank", "place", "rest", "position", "late", "size", "introduction", "conclusion", "background", "title covered", "title share",
	"spread", "frequency", "introduces", "rare", "symbols", "length", "short", "paragraph", "aside", "leans", "self", "announces", "we", "detail",
}

// use is how a document uses a term.
type use struct {
	sentences, sections, lastSection int32
	met                              bool
}

// Describe shows the features of each sentence of a document, which are valid during the call.
func (r *Ranking) Describe(article int32, visit func(i int32, features []float32)) {
	c := r.corpus
	a := &c.Articles[article]
	sections := slices.DeleteFunc(slices.Clone(a.Sections), func(s corpus.Section) bool { return s.Len() == 0 })
	if len(sections) == 0 {
		sections = []corpus.Section{{Range: a.Range}}
	}
	uses, selves := map[int32]use{}, float32(0)
	for n, section := range sections {
		for i := section.First; i < section.End; i++ {
			selves += fitted.Flag(r.voice.of(i)&self != 0)
			for _, t := range c.Terms.Row(i) {
				u := uses[t]
				uses[t] = use{u.sentences + 1, u.sections + int32(corpus.Bit(u.lastSection <= int32(n))), int32(n + 1), false}
			}
		}
	}
	var named float32 // the sentences so far that have most of the title
	best, start := slices.Max(r.Score[a.First:a.End])+1e-12, front(a)
	for n, section := range sections {
		for i := section.First; i < section.End; i++ {
			var f [documentFeatures]float32
			f[dBias], f[dRank], f[dSize] = 1, fitted.Log(r.Score[i]/best+0.02), fitted.Log(a.Len())
			f[dPlace], f[dRest], f[dPosition], f[dLate] = fitted.Log(1+i-section.First), fitted.Log(section.End-i), fitted.Log(1+i-a.First), float32(i-a.First)/float32(a.Len())
			f[dIntroduction], f[dBackground] = fitted.Flag(start.Holds(i)), fitted.Flag(section.Kind == clutter.Background)
			f[dConclusion] = fitted.Flag(section.Kind == clutter.Conclusion || section.Kind == clutter.Abstract && n > 0)
			terms := c.Terms.Row(i)
			each := 1 / float32(len(terms)+1)
			for _, t := range terms {
				u, titled := uses[t], fitted.Flag(slices.Contains(a.Headline, t))
				f[dTitleCovered] += titled / float32(max(len(a.Headline), 1))
				f[dTitleShare] += each * titled
				f[dSpread] += each * float32(u.sections) / float32(len(sections))
				f[dFrequency] += each * fitted.Log(u.sentences)
				f[dRare] += each * fitted.Flag(u.sentences == 1)
				if !u.met {
					f[dIntroduces] += each * fitted.Log(u.sentences)
					u.met = true
					uses[t] = u
				}
			}
			if f[dTitleCovered] > 0.75 && len(a.Headline) > 2 { // a document that keeps naming itself says nothing more by it
				named++
				f[dTitleCovered], f[dTitleShare] = f[dTitleCovered]/named, f[dTitleShare]/named
			}
			r.describeWording(i, selves, &f)
			visit(i, f[:])
		}
	}
}

func (r *Ranking) describeWording(i int32, selves float32, f *[documentFeatures]float32) {
	s, voice := &r.corpus.Sentences[i], r.voice.of(i)
	text, _ := r.corpus.Text(i)
	for _, c := range text {
		if !unicode.IsLetter(c) && !unicode.IsSpace(c) && !strings.ContainsRune(",.-", c) {
			f[dSymbols] += 5 / float32(len(text))
		}
	}
	f[dLength], f[dShort], f[dLeans] = fitted.Log(s.Words), fitted.Flag(s.Words < ShortWords), fitted.Flag(s.Needs >= 0)
	f[dParagraph], f[dAside] = fitted.Flag(s.Flags&read.OpensParagraph != 0), fitted.Flag(s.Flags&read.Aside != 0)
	f[dSelf] = fitted.Flag(voice&self != 0) / fitted.Log(math.E-1+max(selves, 1))
	f[dAnnounces], f[dWe], f[dDetail] = fitted.Flag(voice&announces != 0), fitted.Flag(voice&we != 0), fitted.Flag(voice&detail != 0)
}
