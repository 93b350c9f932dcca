package cover

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/sparse"
)

func randomProblem(seed uint64) *Problem {
	const items, concepts = 12, 40
	random, rows := rand.New(rand.NewPCG(seed, 0)), sparse.New[int32](0, 0)
	p := &Problem{Concepts: &rows, Budget: 30, Repeats: func(i int32) []int32 {
		if i >= items-2 { // the last two say the same
			return []int32{items - 2, items - 1}
		}
		return nil
	}}
	for range concepts {
		p.Weights = append(p.Weights, random.Float32())
	}
	for i := range int32(items) {
		item := Item{Cost: 3 + random.Int32N(10), Needs: -1, Penalty: random.Float32() / 4}
		if i%4 == 1 {
			item.Needs = i - 1
		}
		for _, c := range random.Perm(concepts)[:item.Cost] {
			rows.Items = append(rows.Items, int32(c))
		}
		rows.EndRow()
		p.Items = append(p.Items, item)
	}
	return p
}

// worth returns the value of a choice, or -1 if it breaks a rule.
func worth(p *Problem, chosen []int32) (value float32) {
	covered, spent := map[int32]bool{}, 0
	for _, i := range chosen {
		repeats := slices.ContainsFunc(p.Repeats(i), func(j int32) bool { return j != i && slices.Contains(chosen, j) })
		if spent += int(p.Items[i].Cost); spent > p.Budget || repeats || p.Items[i].Needs >= 0 && !slices.Contains(chosen, p.Items[i].Needs) {
			return -1
		}
		value -= p.Items[i].Penalty
		for _, c := range p.Concepts.Row(i) {
			if !covered[c] {
				covered[c], value = true, value+p.Weights[c]
			}
		}
	}
	return value
}

func optimum(p *Problem) (best float32) {
	for set := range 1 << len(p.Items) {
		var chosen []int32
		for i := range int32(len(p.Items)) {
			if set>>i&1 == 1 {
				chosen = append(chosen, i)
			}
		}
		best = max(best, worth(p, chosen))
	}
	return best
}

func TestSolveKeepsTheRulesAndNearsTheOptimum(t *testing.T) {
	for name, c := range map[string]struct {
		trials int
		share  float32
	}{"greedy": {0, 0.9}, "with search": {12, 0.99}} {
		t.Run(name, func(t *testing.T) {
			var got, best float32
			for seed := range uint64(30) {
				p := randomProblem(seed)
				p.Trials = c.trials
				chosen, err := Solve(t.Context(), p)
				if err != nil || worth(p, chosen) < 0 {
					t.Fatalf("seed %d: chose %v, error %v", seed, chosen, err)
				}
				got, best = got+worth(p, chosen), best+optimum(p)
			}
			if got < c.share*best {
				t.Errorf("reached %.3f of the optimum, want %.2f", got/best, c.share)
			}
		})
	}
}

func TestPinsAndAnOpenerAreInEverySolution(t *testing.T) {
	for seed := range uint64(30) {
		p := randomProblem(seed)
		p.Pinned, p.Openers, p.Trials = []int32{2}, []int32{3, 7}, int(seed%2)*12
		chosen, _ := Solve(t.Context(), p)
		if !slices.Contains(chosen, 2) || !slices.Contains(chosen, 3) && !slices.Contains(chosen, 7) {
			t.Errorf("seed %d: chose %v", seed, chosen)
		}
	}
}

func TestARoughHindranceSavesQuestionsAndChangesNoChoice(t *testing.T) {
	var saved int
	for seed := range uint64(50) {
		solve := func(roughShare float32) (chosen []int32, asked int) {
			p := randomProblem(seed)
			p.Exact, p.Openers = true, []int32{0, 2}
			p.Hindrance = func(before []int32, item int32, rough bool) float32 {
				price := float32((int(item)*7+len(before)*3)%11) / 3
				if rough {
					return roughShare * price
				}
				asked++
				return price
			}
			chosen, err := Solve(t.Context(), p)
			if err != nil || worth(p, chosen) < 0 {
				t.Fatalf("seed %d: %v, %v", seed, chosen, err)
			}
			return chosen, asked
		}
		blind, many := solve(0)
		guided, few := solve(0.9)
		if saved += many - few; !slices.Equal(blind, guided) {
			t.Errorf("seed %d: %v, and with a rough answer %v", seed, blind, guided)
		}
	}
	if saved <= 0 {
		t.Errorf("%d questions were saved", saved)
	}
}
