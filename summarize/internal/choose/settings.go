package choose

// The settings of the objective. docs/quality.md says how they were chosen. Gains
// and prices are shares of the weight that the best candidate tells alone.
const (
	// stemShare scales the weight of a lone stem: it is pairs of words that state facts.
	stemShare = 0.2
	// damping is taken off the likeliest concepts, of which their model is too sure.
	damping = 0.45

	// The shares of its credit that a sentence keeps for being an aside or a teaser,
	// and for being very short.
	asideShare, shortShare = 0.7, 0.5
	// saliencePower sets how fast credit grows with salience in a document, and sectionDecay how
	// fast it falls with the place in a section of an outline.
	saliencePower, sectionDecay = 1.5, 0.8
	// supportPower sets how fast credit grows with the sources that say the same.
	supportPower = 0.35
	// In a running story, a lead earns leadGain more, and the last day lateGain more than the first.
	leadGain, lateGain = 0.25, 0.8
	// The most that is gained by telling the main event, and the latest state.
	mainGain, latestGain = 0.8, 0.7
	// runningMainShare scales the first in a running story, whose leads mostly agree on a busy day.
	runningMainShare = 0.35

	// wordShare is the price of a word in a summary of so many sentences, as a share
	// of what the candidates' words bring on average.
	wordShare = 0.49
	// soloWordShare is the same for a limit in words on one source. It falls to nothing
	// as the limit nears plentyShare of the candidates' words.
	soloWordShare, plentyShare = 1.2, 0.4
	// fewestPriced is the fewest words that a sentence pays for, so that none wins by being cheap.
	fewestPriced = 18

	// openingPrice is that of a sure fault in the first sentence, which spoils a summary of any length.
	// A running story has more leads to choose from, and more of them are side events.
	openingPrice, runningOpeningPrice = 0.4, 0.8
	// lateStartPrice is that of opening a running story on its last day.
	lateStartPrice = 0.2
	// The prices of a sure fault in a later sentence. A running story must change
	// articles to be told, and one day's reports need not. One article's summary would
	// be little but its opening, and the answers to a query lie far apart.
	runningPrice, oneDayPrice, soloPrice, queryPrice = 0.5, 0.54, 0.8, 0.12
	// documentPrice is the same in a document, whose main points lie far apart too.
	documentPrice = 0.1
	// usualLength is the expected length, in sentences, past which those prices fall.
	// A long summary is wanted for its breadth.
	usualLength = 6
	// untimelyChance is added to the chance of a fault for going back before the opening's
	// day, and for a plan that later reports may have overtaken.
	untimelyChance = 0.5
)
