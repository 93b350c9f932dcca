package main

import (
	"fmt"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/concept"
)

var lastH [n][n]float64

func elim(m concept.Vector) {
	var inv [n][n]float64
	var w [n]float64
	for i := range n {
		h := lastH
		var b [n]float64
		b[i] = 1
		inv[i] = solve(&h, b)
		w[i] = float64(m[i])
	}
	gone := [n]bool{}
	for range n - 8 {
		best, cost := -1, 1e18
		for i := 1; i < n; i++ {
			if !gone[i] {
				if c := w[i] * w[i] / inv[i][i]; c < cost {
					best, cost = i, c
				}
			}
		}
		fmt.Printf("%s %.1f, ", concept.Names[best], cost*5000/120)
		gone[best] = true
		col := inv[best]
		wb := w[best]
		for i := range n {
			w[i] -= col[i] * wb / col[best]
			for j := range n {
				inv[i][j] -= col[i] * col[j] / col[best]
			}
		}
	}
	fmt.Println()
	for i := range n {
		if !gone[i] {
			fmt.Print(concept.Names[i], " ")
		}
	}
	fmt.Println()
}
