package sparse

import (
	"math/bits"
)

// Table numbers 64-bit keys in the order that they are first added. It is an
// open-addressing table, several times faster here than a Go map.
type Table struct {
	slots []int32 // a key's number plus one, or zero
	shift uint
	// Keys lists the keys by number.
	Keys []uint64
}

// NewTable returns a table that holds size keys before it grows.
func NewTable(size int) *Table {
	t := &Table{Keys: make([]uint64, 0, size)}
	t.resize(bits.Len(uint(2*size + 7)))
	return t
}

func (t *Table) resize(log2 int) {
	t.shift, t.slots = uint(64-log2), make([]int32, 1<<log2)
	for id, key := range t.Keys {
		*t.slot(key) = int32(id) + 1
	}
}

// home returns the first place where key may be.
func (t *Table) home(key uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15 // Fibonacci hashing spreads keys that are not hashes
	return key * golden >> (t.shift & 63)
}

// slot returns the place where key is, or where it would go.
func (t *Table) slot(key uint64) *int32 {
	for i := t.home(key); ; i = (i + 1) & uint64(len(t.slots)-1) {
		if slot := &t.slots[i]; *slot == 0 || t.Keys[*slot-1] == key {
			return slot
		}
	}
}

// Find returns the number of key, or -1.
func (t *Table) Find(key uint64) int32 { return *t.slot(key) - 1 }

// Add returns the number of key, giving it the next one if it is new.
func (t *Table) Add(key uint64) int32 {
	slot := t.slot(key)
	if *slot != 0 {
		return *slot - 1
	}
	t.Keys = append(t.Keys, key)
	*slot = int32(len(t.Keys))
	if 2*len(t.Keys) > len(t.slots) {
		t.resize(bits.Len(uint(len(t.slots))))
	}
	return int32(len(t.Keys)) - 1
}
