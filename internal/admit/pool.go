package admit

import "sync"

// pool counts what clients hold: bytes in memory, or places in a gate's queue.
type pool struct {
	name        string
	size, share int64

	mu      sync.Mutex
	total   int64
	clients map[string]int64
}

func newPool(name string, size, share int64) *pool {
	return &pool{name: name, size: size, share: share, clients: map[string]int64{}}
}

// take charges bytes unless the pool or the client's share is used up. The last
// charge may go past either, so that nothing is too large ever to be taken.
func (p *pool) take(client string, bytes int64) bool {
	if bytes == 0 {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.total >= p.size || p.clients[client] >= p.share {
		return false
	}
	p.total += bytes
	p.clients[client] += bytes
	return true
}

func (p *pool) give(client string, bytes int64) {
	if bytes == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total -= bytes
	if p.clients[client] -= bytes; p.clients[client] == 0 {
		delete(p.clients, client)
	}
}

func (p *pool) held() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.total
}
