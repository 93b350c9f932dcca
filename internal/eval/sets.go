package eval

import (
	"path/filepath"
)

// Set is one of the public sets that Verbatim is fitted and measured on.
type Set struct {
	Name string
	// Recall sets are scored by recall, cut at the word limit, as DUC and TAC
	// did. The others are scored by F1, uncut.
	Recall   bool
	Clusters []Cluster
}

// LoadSets reads the public sets from a folder of NAME.jsonl files.
func LoadSets(dir string) ([]Set, error) {
	sets := []Set{
		{Name: "duc2003", Recall: true}, {Name: "duc2006-query", Recall: true}, {Name: "duc2007-update", Recall: true},
		{Name: "multiling-en", Recall: true}, {Name: "multiling-fr", Recall: true},
		{Name: "multinews"}, {Name: "cnndm"}, {Name: "basse-es"}, {Name: "norsumm-no"},
		{Name: "long-papers"}, {Name: "long-proposals"},
	}
	for i := range sets {
		var err error
		if sets[i].Clusters, err = ReadClusters(filepath.Join(dir, sets[i].Name+".jsonl")); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// Headline returns the figure that the set is judged by.
func (s *Set) Headline(score Measure) Estimate {
	if s.Recall {
		return score.Recall
	}
	return score.F1
}
