package summarize_test

import (
	"context"
	"fmt"
	"log"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func ExampleSummarize() {
	articles := []summarize.Article{
		{Text: "A burst water main flooded the Tarn Street library on Sunday, ruining 4,000 books. " +
			"The council expects the building to reopen in May."},
		{Text: "A burst water main ruined 6,000 books when it flooded the Tarn Street library on Sunday. " +
			"Volunteers carried the town's oldest maps upstairs."},
	}
	result, err := summarize.Summarize(context.Background(), articles, summarize.Options{Sentences: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Summary {
		fmt.Printf("%s (%d of 2 sources): %s\n", s.ID, s.Sources, articles[s.Article].Text[s.Start:s.End])
	}
	for _, d := range result.Differences {
		for _, side := range d.Sides {
			fmt.Println(side.ID, "says", articles[side.Article].Text[side.FigureStart:side.FigureEnd])
		}
	}
	// Output:
	// a2s1 (1 of 2 sources): A burst water main ruined 6,000 books when it flooded the Tarn Street library on Sunday.
	// a1s1 says 4,000
	// a2s1 says 6,000
}
