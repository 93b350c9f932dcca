package components

// Day is the date of a timeline's entry.
type Day struct {
	// Date is in ISO 8601 form, and Label in words.
	Date, Label string
	// Gap says how long after the entry before it this one is, such as "3 days later".
	Gap string
	// Repeated is set when the entry before it has the same date.
	Repeated bool
	// ByArticle is set when the date is the article's, the sentence having none.
	ByArticle bool
	Planned   bool
}

// The size of a chart's view box.
const (
	ChartWidth  = 360
	ChartHeight = 130
)

// Chart is the history of one figure, laid out in its view box.
type Chart struct {
	Label string
	// Line is the path through the points.
	Line   string
	Points []Point
	// Baseline is the height of zero.
	Baseline float64
}

// Point is one source's figure on one day.
type Point struct {
	Quote
	Date, Value string
	X, Y        float64
	// Disputed is set when another figure is given for the same day.
	Disputed bool
	// Labelled is set when there is room to write the value beside it.
	Labelled bool
}

func (p Point) caption() string {
	caption := p.Date + ": " + p.Value + ", " + p.Source.Name
	if p.Disputed {
		return caption + " (disputed)"
	}
	return caption
}
