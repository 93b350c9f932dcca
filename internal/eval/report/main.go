// Command report measures Verbatim on the public sets and rewrites the tables
// that a page of the manual has.
//
//	go run ./internal/eval/report EVAL_DIR PAGE.md [HELD_OUT.jsonl]
//
// Given the summaries that summarize/cmd/fit writes, it rewrites only their table.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 && len(os.Args) != 4 {
		log.Fatal("usage: report EVAL_DIR PAGE.md [HELD_OUT.jsonl]")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir, page string, fitted []string) error {
	sets, err := eval.LoadSets(dir)
	if err != nil {
		return err
	}
	type section struct {
		name  string
		table func() (string, error)
	}
	sections := []section{
		{"rouge", func() (string, error) { return rouge(ctx, sets) }},
		{"calibration", func() (string, error) { return calibration(dir, &sets[0]) }},
		{"grouping", func() (string, error) { return stories(ctx, sets) }},
		{"strays", func() (string, error) { return strays(ctx, sets) }},
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	sections = slices.DeleteFunc(sections, func(s section) bool { return !strings.Contains(string(text), "<!-- "+s.name+" -->") })
	if len(sections) == 0 {
		return fmt.Errorf("%s has no place for a table", page)
	}
	if len(fitted) > 0 {
		sections = []section{{"held-out", func() (string, error) { return heldOut(fitted[0], sets) }}}
	}
	for _, section := range sections {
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
		name, pick := set.Name+", F1", set.Headline
		if set.Recall {
			name = set.Name + ", recall"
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

func heldOut(path string, sets []eval.Set) (string, error) {
	all, err := eval.ReadGiven(path)
	if err != nil {
		return "", err
	}
	table := "| Set | Unseen clusters, ROUGE-1 | ROUGE-2 | Unseen set, ROUGE-1 | ROUGE-2 |\n|---|---|---|---|---|\n"
	for _, set := range sets {
		given := slices.DeleteFunc(slices.Clone(all), func(g eval.Given) bool { return g.Set != set.Name })
		systems, err := eval.RunGiven(set.Clusters, given, &eval.Scorer{Cut: set.Recall})
		if err != nil {
			return "", err
		}
		table += "| " + set.Name + " |"
		for _, system := range systems {
			row := eval.NewRow(set.Name, system)
			table += fmt.Sprintf(" %.2f | %.2f |", set.Headline(row.Rouge1).Mean, set.Headline(row.Rouge2).Mean)
		}
		table += "\n"
	}
	return table, nil
}
