package lang

// NameList is a set of the lists that tell names, and the words that refer to them.
// The English lexicon's names.txt explains each.
type NameList uint64

// The lists.
const (
	NameMale NameList = 1 << iota
	NameFemale
	NameHonorific
	NameRole
	NameModifier
	NameLabel
	NameParticle
	NameCompany
	NameBody
	NameFirm
	NameNation
	NamePlace
	NameInitials
	NameOpener
	NameRelation
	NameSuffix
	NameGiven
	NameRelative
	NameOf
	NamePreposition
	RefPersonal
	RefPossessive
	RefEither
	RefOther
	RefDefinite
	RefIndefinite
	RefPointing
	RefMaybePointing
	RefLocating
	RefDefining
	RefCompleting
	RefBackward
	RefHere
	RefProForm
	RefVague
	RefKnown

	NameGender = NameMale | NameFemale
	// NameTitle is what may stand before a name and is no part of it.
	NameTitle = NameHonorific | NameRole | NameLabel
)

var nameSections = map[string]NameList{
	"name male": NameMale, "name female": NameFemale, "name honorific": NameHonorific, "name role": NameRole, "name modifier": NameModifier,
	"name label": NameLabel, "name particle": NameParticle, "name company": NameCompany, "name body": NameBody, "name firm": NameFirm,
	"name nation": NameNation, "name country": NamePlace, "name place": NamePlace, "name initials": NameInitials,
	"name given": NameGiven, "name given male": NameGiven | NameMale, "name given female": NameGiven | NameFemale,
	"name opener": NameOpener, "name relation": NameRelation, "name suffix": NameSuffix, "name relative": NameRelative, "name of": NameOf,
	"name preposition": NamePreposition, "reference personal": RefPersonal, "reference possessive": RefPossessive, "reference either": RefEither,
	"reference other": RefOther, "reference definite": RefDefinite, "reference indefinite": RefIndefinite, "reference pointing": RefPointing,
	"reference maybe pointing": RefMaybePointing, "reference locating": RefLocating, "reference defining": RefDefining, "reference known": RefKnown,
	"reference completing": RefCompleting, "reference backward": RefBackward, "reference here": RefHere, "reference pro-form": RefProForm, "reference vague": RefVague,
}
