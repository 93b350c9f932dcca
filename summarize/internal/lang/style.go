package lang

// Style is a set of the lists that decide how a sentence is shown or cut into a headline,
// and whether its figure is a toll. The English lexicon's compose.txt, headlines.txt and
// tolls.txt explain each.
type Style uint32

// The lists.
const (
	TrimOpening Style = 1 << iota
	TrimBeforeComma
	TrimAside
	TrimGuide
	TrimNever
	RelativeTime
	Pointing
	Recalling
	Introducing
	Routine
	Chatty
	HeadlineBreak
	HeadlinePlace
	HeadlineAnd
	HeadlineRelative
	HeadlineHedge
	HeadlineOpen
	HeadlineVerb
	TollPlace
	TollRunning
	TollGuess
	TollFormer
)

var styleSections = map[string]Style{
	"trim opening": TrimOpening, "trim opening before comma": TrimBeforeComma, "trim aside": TrimAside, "trim guide": TrimGuide, "trim never": TrimNever,
	"relative time": RelativeTime, "pointing": Pointing, "recalling": Recalling, "introducing": Introducing, "routine": Routine, "chatty": Chatty,
	"headline-break": HeadlineBreak, "headline-place": HeadlinePlace, "headline-and": HeadlineAnd, "headline-relative": HeadlineRelative,
	"headline-hedge": HeadlineHedge, "headline-open": HeadlineOpen, "headline-verb": HeadlineVerb, "finite": HeadlineVerb, "verb": HeadlineVerb,
	"toll place": TollPlace, "toll running": TollRunning, "toll guess": TollGuess, "toll former": TollFormer,
}
