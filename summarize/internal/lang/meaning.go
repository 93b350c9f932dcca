package lang

// Role is the part that a word plays in a figure or a date.
type Role uint8

// The roles.
const (
	RoleNone     Role = iota
	RoleValue         // twelve
	RoleScale         // million
	RoleFraction      // half
	RoleCurrency      // pounds
	RolePercent       // percent
	RoleMonth         // March
	RoleWeekday       // Monday
	RoleCasualty      // killed
	RoleToll          // toll: the figure comes later and has no noun
	RoleAbout         // roughly, nearly
	RoleOver          // more than, at least
	RolePerson        // people: a counted noun that says no more than "someone"
	RolePart          // another, including: the figure is not the whole
	RoleTime          // last, earlier: the figure belongs to a stated time
	RoleFiller        // than, at: a word between a hedge and its number
	RoleRange         // to, between: joins two numbers that are not one figure
	RoleMeasure       // miles, degrees: a counted noun that is not a person
	RoleContest       // beat, voted: makes "2-1" a score
	RoleDuration      // weeks: a measure that is named by its length in hours
	RoleAge           // aged, old
	RoleClock         // pm: named by the hour that it counts from
	RoleNegation      // not
)

// roleSections names the section of each role. A word in two has the later role.
var roleSections = [...]string{
	RoleValue: "figure value", RoleScale: "figure scale", RoleFraction: "figure fraction", RoleCurrency: "figure currency", RolePercent: "figure percent",
	RoleMonth: "month", RoleWeekday: "weekday", RoleCasualty: "figure casualty", RoleToll: "figure toll",
	RoleAbout: "figure about", RoleOver: "figure over", RolePerson: "figure person", RolePart: "figure part",
	RoleTime: "figure time", RoleFiller: "figure filler", RoleRange: "figure range", RoleMeasure: "figure measure",
	RoleContest: "figure contest", RoleDuration: "figure duration", RoleAge: "figure age", RoleClock: "figure clock",
	RoleNegation: "negation",
}

// Dead is the name that the lexicons give to words for deaths.
const Dead = "dead"

// Meaning is what a word says in a figure. Words with the same role and name
// are synonyms.
type Meaning struct {
	Role Role
	Name string
	// Number is Name as a number, where it is one.
	Number float64
	// Counts names what a number before the word counts, if that is followed as a toll.
	Counts string
}
