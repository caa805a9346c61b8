package main

// A deque is a list kept in small blocks. Unlike a slice it never needs room
// for a second copy of itself, so a search can fill its memory cap safely.
type deque[T any] struct {
	blocks     []*[blockLen]T
	spare      *[blockLen]T // the block last emptied, to be used again
	first, len int          // first is an index into blocks[0]
}

const blockLen = 512

func (d *deque[T]) at(i int) *T {
	slot := uint(d.first + i)
	return &d.blocks[slot/blockLen][slot%blockLen]
}

func (d *deque[T]) push(item T) {
	if d.first+d.len == len(d.blocks)*blockLen {
		if d.spare == nil {
			d.spare = new([blockLen]T)
		}
		d.blocks, d.spare = append(d.blocks, d.spare), nil
	}
	*d.at(d.len) = item
	d.len++
}

func (d *deque[T]) popBack() T {
	d.len--
	return *d.at(d.len)
}

func (d *deque[T]) popFront() T {
	item := *d.at(0)
	d.first++
	d.len--
	if d.first == blockLen {
		d.spare, d.blocks[0] = d.blocks[0], nil
		d.blocks, d.first = d.blocks[1:], 0
	}
	return item
}
