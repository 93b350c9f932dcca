// Command report measures Verbatim on the public sets and rewrites the tables
// of a page of the manual.
//
//	go run ./internal/eval/report EVAL_DIR PAGE.md
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: report EVAL_DIR PAGE.md")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir, page string) error {
	sets, err := eval.LoadSets(dir)
	if err != nil {
		return err
	}
	for _, section := range []struct {
		name  string
		table func() (string, error)
	}{
		{"rouge", func() (string, error) { return rouge(ctx, sets) }},
		{"calibration", func() (string, error) { return calibration(dir, &sets[0]) }},
		{"stories", func() (string, error) { return stories(ctx, sets) }},
	} {
		table, err := section.table()
		if err != nil {
			return err
		}
		fmt.Println(table)
		if err := eval.ReplaceSection(page, section.name, table); err != nil {
			return err
		}
	}
	return nil
}

func rouge(ctx context.Context, sets []eval.Set) (string, error) {
	table := "| Set | System | ROUGE-1 | ROUGE-2 (95% interval) | ROUGE-L |\n|---|---|---|---|---|\n"
	for _, set := range sets {
		systems, err := eval.Run(ctx, set.Clusters, &eval.Scorer{Cut: set.Recall})
		if err != nil {
			return "", err
		}
		name, pick := set.Name+", F1", func(m eval.Measure) eval.Estimate { return m.F1 }
		if set.Recall {
			name, pick = set.Name+", recall", func(m eval.Measure) eval.Estimate { return m.Recall }
		}
		for _, system := range systems {
			row := eval.NewRow(set.Name, system)
			table += fmt.Sprintf("| %s | %s | %.2f | %v | %.2f |\n", name, row.System, pick(row.Rouge1).Mean, pick(row.Rouge2), pick(row.RougeL).Mean)
			name = ""
		}
	}
	return table, nil
}

func calibration(dir string, set *eval.Set) (string, error) {
	given, err := eval.ReadGiven(filepath.Join(dir, set.Name+"-calibration.jsonl"))
	if err != nil {
		return "", err
	}
	systems, err := eval.RunGiven(set.Clusters, given, &eval.Scorer{Cut: true})
	table := "| Summaries | ROUGE-1 | ROUGE-2 |\n|---|---|---|\n"
	for _, system := range systems {
		row := eval.NewRow(set.Name, system)
		table += fmt.Sprintf("| %s | %.2f | %.2f |\n", row.System, row.Rouge1.Recall.Mean, row.Rouge2.Recall.Mean)
	}
	return table, err
}

func stories(ctx context.Context, sets []eval.Set) (string, error) {
	table := "| Set | Precision | Recall | F1 |\n|---|---|---|---|\n"
	for _, set := range sets {
		// The other sets are of single articles, or of topics and not events.
		if set.Name != "duc2003" && !strings.HasPrefix(set.Name, "multi") {
			continue
		}
		score, err := eval.Grouping(ctx, set.Clusters)
		if err != nil {
			return "", err
		}
		table += fmt.Sprintf("| %s | %.3f | %.3f | %.3f |\n", set.Name, score.Precision/100, score.Recall/100, score.F1/100)
	}
	return table, nil
}
