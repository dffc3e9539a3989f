package storage

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	bolt "go.etcd.io/bbolt"
)

// bbolt trusts its file. A damaged page can make it loop for ever, or panic in a
// goroutine of its own, where nothing can recover. So the pages are walked here
// first, with every offset checked. These are the parts of its format that it takes.
const (
	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10

	pageHeader = 16 // A page's header has id 8, type 2, count 2 and further pages 4.
	// A branch element has position 4, key size 4 and child 8. A leaf's has flags, position, key size and value size, 4 each.
	elementSize  = 16
	bucketFlag   = 0x01
	bucketHeader = 16 // A bucket's header has root page 8 and sequence 8. Without a root page, a leaf follows.

	metaFreelist, metaTransaction = pageHeader + 32, pageHeader + 48 // These are offsets in pages 0 and 1.
	noFreelist                    = math.MaxUint64
	deepestTree                   = 64
)

var native = binary.NativeEndian

type pageWalker struct {
	file     io.ReaderAt
	pageSize uint64
	// used is keyed by page id.
	used []bool
}

// verifyPages returns the first thing that is wrong with the pages of a snapshot.
func verifyPages(file io.ReaderAt, tx *bolt.Tx) error {
	pageSize := uint64(tx.DB().Info().PageSize)
	w := pageWalker{file, pageSize, make([]bool, uint64(tx.Size())/pageSize)}
	if err := w.tree(uint64(tx.Cursor().Bucket().Root()), nil, nil, 0); err != nil {
		return err
	}
	meta := make([]byte, metaTransaction+8)
	for id := range uint64(2) {
		if _, err := file.ReadAt(meta, int64(id*pageSize)); err != nil {
			return err
		}
		if list := native.Uint64(meta[metaFreelist:]); native.Uint64(meta[metaTransaction:]) == uint64(tx.ID()) && list != noFreelist {
			return w.freelist(list)
		}
	}
	return nil
}

// claim sees that a page is in the file, and has no other use.
func (w pageWalker) claim(id uint64) error {
	if id < 2 || id >= uint64(len(w.used)) || w.used[id] {
		return fmt.Errorf("page %d is out of range, or used twice", id)
	}
	w.used[id] = true
	return nil
}

// read returns a page with the further pages that it runs on into.
func (w pageWalker) read(id uint64) ([]byte, error) {
	if err := w.claim(id); err != nil {
		return nil, err
	}
	page := make([]byte, w.pageSize)
	if _, err := w.file.ReadAt(page, int64(id*w.pageSize)); err != nil {
		return nil, err
	}
	if native.Uint64(page) != id {
		return nil, fmt.Errorf("page %d is overwritten", id)
	}
	further := uint64(native.Uint32(page[12:]))
	if further == 0 {
		return page, nil
	}
	for i := range further {
		if err := w.claim(id + 1 + i); err != nil {
			return nil, err
		}
	}
	page = make([]byte, (1+further)*w.pageSize)
	_, err := w.file.ReadAt(page, int64(id*w.pageSize))
	return page, err
}

// tree verifies a page and all below it. Its keys are from low up to, but not including, high.
func (w pageWalker) tree(id uint64, low, high []byte, depth int) error {
	page, err := w.read(id)
	if err != nil {
		return err
	}
	return w.node(id, page, low, high, depth)
}

func (w pageWalker) node(id uint64, page, low, high []byte, depth int) error {
	elements, ok := parsePage(page)
	if !ok || depth > deepestTree {
		return fmt.Errorf("page %d is malformed", id)
	}
	for i, e := range elements {
		next := high
		if i+1 < len(elements) {
			next = elements[i+1].key
		}
		var err error
		switch {
		case bytes.Compare(e.key, low) < 0 || next != nil && bytes.Compare(e.key, next) >= 0:
			err = fmt.Errorf("page %d has keys out of order", id)
		case e.child != 0:
			err = w.tree(e.child, e.key, next, depth+1)
		case e.bucket == nil:
		case native.Uint64(e.bucket) != 0:
			err = w.tree(native.Uint64(e.bucket), nil, nil, depth+1)
		default:
			err = w.node(id, e.bucket[bucketHeader:], nil, nil, depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type element struct {
	key []byte
	// child is set in a branch.
	child uint64
	// bucket is set in a leaf whose value is a bucket.
	bucket []byte
}

func parsePage(page []byte) (elements []element, ok bool) {
	if len(page) < pageHeader {
		return nil, false
	}
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeader+count*elementSize > len(page) {
		return nil, false
	}
	elements = make([]element, count)
	for i := range elements {
		rest, e := page[pageHeader+i*elementSize:], &elements[i]
		field := func(n int) uint64 { return uint64(native.Uint32(rest[4*n:])) }
		position, keySize, valueSize := field(1), field(2), field(3)
		if kind == branchPage {
			position, keySize, valueSize, e.child = field(0), field(1), 0, native.Uint64(rest[8:])
		}
		isBucket := kind == leafPage && field(0)&bucketFlag != 0
		if keySize == 0 || position+keySize+valueSize > uint64(len(rest)) || isBucket && valueSize < bucketHeader ||
			kind == branchPage && e.child == 0 {
			return nil, false
		}
		e.key = rest[position:][:keySize]
		if isBucket {
			e.bucket = rest[position+keySize:][:valueSize]
		}
	}
	return elements, true
}

// freelist verifies the list of unused pages, which a file has only if it was closed in good order.
func (w pageWalker) freelist(id uint64) error {
	page, err := w.read(id)
	if err != nil {
		return err
	}
	count, ids := uint64(native.Uint16(page[10:])), page[pageHeader:]
	if count == math.MaxUint16 { // The count is too large for the header.
		count, ids = native.Uint64(ids), ids[8:]
	}
	if native.Uint16(page[8:]) != freelistPage || count > uint64(len(ids)/8) {
		return fmt.Errorf("page %d is malformed", id)
	}
	for i := range count {
		if err := w.claim(native.Uint64(ids[8*i:])); err != nil {
			return err
		}
	}
	return nil
}
