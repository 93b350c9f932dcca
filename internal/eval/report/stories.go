package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/eval"
)

// seeds are those of the piles. The fit draws its own with another.
var seeds = []uint64{1, 2, 3}

// eventTable has a row for each set whose clusters are events. The others are of
// single articles, or of topics.
func eventTable(sets []eval.Set, head []string, row func([]eval.Cluster) (string, error)) (string, error) {
	table := "| Set | " + strings.Join(head, " | ") + " |\n|---|" + strings.Repeat("---|", len(head)) + "\n"
	for _, set := range sets {
		if !slices.Contains([]string{"duc2003", "multiling-en", "multiling-fr", "multinews"}, set.Name) {
			continue
		}
		cells, err := row(set.Clusters)
		if err != nil {
			return "", err
		}
		table += "| " + set.Name + " | " + cells + " |\n"
	}
	return table, nil
}

func stories(ctx context.Context, sets []eval.Set) (string, error) {
	return eventTable(sets, []string{"Precision", "Recall", "F1", "Small piles exact", "Mixing events"}, func(clusters []eval.Cluster) (string, error) {
		var exact, mixed []string
		for _, seed := range seeds {
			e, m, err := eval.SmallPiles(ctx, clusters, seed)
			if err != nil {
				return "", err
			}
			exact, mixed = append(exact, fmt.Sprint(e)), append(mixed, fmt.Sprint(m))
		}
		score, err := eval.Grouping(ctx, clusters)
		return fmt.Sprintf("%.3f | %.3f | %.3f | %s | %s", score.Precision/100, score.Recall/100, score.F1/100,
			strings.Join(exact, ", "), strings.Join(mixed, ", ")), err
	})
}

func strays(ctx context.Context, sets []eval.Set) (string, error) {
	return eventTable(sets, []string{"Summaries that quote the stray", "Own articles left out"}, func(clusters []eval.Cluster) (string, error) {
		quoted := 0
		for _, seed := range seeds {
			n, err := eval.StraysQuoted(ctx, clusters, seed)
			if err != nil {
				return "", err
			}
			quoted += n
		}
		own, articles, err := eval.OwnLeftOut(ctx, clusters)
		return share(quoted, len(seeds)*eval.Piles) + " | " + share(own, articles), err
	})
}

func share(n, of int) string {
	return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(n)/float64(of), n, of)
}
