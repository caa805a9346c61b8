package main

import (
	"context"
	"sync"
	"sync/atomic"
)

// A budget is the bytes that a proof may still allocate, shared by its workers.
type budget struct{ atomic.Int64 }

func newBudget(bytes int64) *budget {
	b := new(budget)
	b.Store(bytes)
	return b
}

// grow makes room for n more items, or reports that memory has run out.
func grow[T any](free *budget, items *[]T, n int) bool {
	need := len(*items) + n
	if need <= cap(*items) {
		return true
	}
	size := max(need, cap(*items)*3/2)
	if free.Add(-sizeOf[T]()*int64(size)) < 0 {
		return false
	}
	larger := append(make([]T, 0, size), *items...)
	release(free, items)
	*items = larger
	return true
}

func release[T any](free *budget, items *[]T) {
	free.Add(sizeOf[T]() * int64(cap(*items)))
	*items = nil
}

// eachPart shares out the parts of a layer among workers, each on its own
// goroutine. A job returns false if memory ran out.
func eachPart[W any](ctx context.Context, workers []W, parts int, job func(w W, part int) bool) error {
	var taken atomic.Int64
	var full atomic.Bool
	work := func(w W) {
		for i := int(taken.Add(1)) - 1; i < parts && !full.Load() && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
			if !job(w, i) {
				full.Store(true)
			}
		}
	}
	var group sync.WaitGroup
	for _, w := range workers[1:max(min(parts, len(workers)), 1)] {
		group.Go(func() { work(w) })
	}
	work(workers[0])
	group.Wait()
	if full.Load() {
		return errMemoryLimit
	}
	return context.Cause(ctx)
}
