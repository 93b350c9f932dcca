package eval

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"text/tabwriter"
)

// Estimate is a mean over clusters with its 95% bootstrap interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func (e Estimate) String() string { return fmt.Sprintf("%.2f (%.2f-%.2f)", e.Mean, e.Low, e.High) }

// Measure is one kind of ROUGE over a set.
type Measure struct {
	Recall    Estimate `json:"recall"`
	Precision Estimate `json:"precision"`
	F1        Estimate `json:"f1"`
}

// Row is one system's result on one set.
type Row struct {
	Set      string  `json:"set"`
	System   string  `json:"system"`
	Clusters int     `json:"clusters"`
	Rouge1   Measure `json:"rouge_1"`
	Rouge2   Measure `json:"rouge_2"`
	RougeL   Measure `json:"rouge_l"`
}

// NewRow sums up a system's scores.
func NewRow(set string, s System) Row {
	row := Row{Set: set, System: s.Name, Clusters: len(s.Scores)}
	for m, measure := range []*Measure{&row.Rouge1, &row.Rouge2, &row.RougeL} {
		var recall, precision, f1 []float64
		for _, scores := range s.Scores {
			recall, precision, f1 = append(recall, scores[m].Recall), append(precision, scores[m].Precision), append(f1, scores[m].F1)
		}
		*measure = Measure{estimate(recall), estimate(precision), estimate(f1)}
	}
	return row
}

// estimate resamples with a fixed seed, so that a report can be reproduced.
func estimate(values []float64) Estimate {
	const resamples = 1000
	mean := func(pick func(i int) int) (sum float64) {
		for i := range values {
			sum += values[pick(i)]
		}
		return math.Round(sum/float64(len(values))*100) / 100
	}
	random, means := rand.New(rand.NewPCG(1, 2)), make([]float64, resamples)
	for i := range means {
		means[i] = mean(func(int) int { return random.IntN(len(values)) })
	}
	slices.Sort(means)
	return Estimate{mean(func(i int) int { return i }), means[resamples/40], means[resamples-resamples/40-1]}
}

// WriteTable prints the rows as aligned text.
func WriteTable(w io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "set\tsystem\tmeasure\trecall (95%)\tprecision (95%)\tF1 (95%)")
	for _, row := range rows {
		for i, m := range []Measure{row.Rouge1, row.Rouge2, row.RougeL} {
			fmt.Fprintf(table, "%s\t%s\tROUGE-%c\t%v\t%v\t%v\n", row.Set, row.System, "12L"[i], m.Recall, m.Precision, m.F1)
		}
	}
	return table.Flush()
}
