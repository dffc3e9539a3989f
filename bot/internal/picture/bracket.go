package picture

import (
	"fmt"
	"image"
	"strconv"
)

// A Bracket is a knockout's rounds from left to right. Each column has half the slots of the one before.
type Bracket struct {
	Title   string
	Columns []BracketColumn
}

// A BracketColumn is one round, in which each two neighbours are a tie.
type BracketColumn struct {
	Heading string
	Slots   []Slot
}

// A Slot is a player's line in a round. The zero Slot is empty.
type Slot struct {
	Seed          int
	Name, Results string
	// Through is set if the player has won the round.
	Through bool
}

// Parts cuts a large bracket into pictures that can be read on a phone: sections of sixteen players, and then the
// rounds in which their winners meet.
func (b Bracket) Parts() (parts []Bracket) {
	const roundsInAPart = 4
	if len(b.Columns) <= roundsInAPart+1 {
		return []Bracket{b}
	}
	sections := len(b.Columns[roundsInAPart].Slots)
	for section := range sections {
		part := Bracket{Title: fmt.Sprintf("%d/%d · %s", section+1, sections, b.Title)}
		for _, column := range b.Columns[:roundsInAPart] {
			size := len(column.Slots) / sections
			part.Columns = append(part.Columns, BracketColumn{column.Heading, column.Slots[section*size : (section+1)*size]})
		}
		parts = append(parts, part)
	}
	return append(parts, Bracket{b.Title, b.Columns[roundsInAPart:]})
}

// PNG draws the bracket. Each column begins before the one before has ended, which keeps the picture narrow.
func (b Bracket) PNG() []byte {
	const slotWidth, slotHeight, stride, pitch = 230, 32, 140, 72
	large, small := face(21), face(15)
	c := newTitled(b.Title, 2*cellPadding+stride*(len(b.Columns)-1)+slotWidth, rowHeight+pitch*len(b.Columns[0].Slots))
	for round, column := range b.Columns {
		left := cellPadding + round*stride
		c.write(face(17), column.Heading, left, titleHeight+20, atStart, lettering)
		for i, slot := range column.Slots {
			middle := titleHeight + rowHeight + (2*i+1)*(pitch<<round)/2
			if round > 0 { // A line joins the slot to the two that it comes from.
				reach := (pitch<<round)/4 - slotHeight/2
				c.fill(image.Rect(left+20, middle-reach, left+22, middle+reach), lettering)
			}
			box, ground := image.Rect(left, middle-slotHeight/2, left+slotWidth, middle+slotHeight/2), ink
			if slot.Through {
				ground = resultColors[Win]
			}
			c.fill(box, ground)
			if slot.Seed != 0 {
				c.write(small, strconv.Itoa(slot.Seed), left+32, middle+7, atEnd, lettering)
				c.write(large, fitted(large, drawable(slot.Name), slotWidth-48-widthOf(large, slot.Results)), left+38, middle+7,
					atStart, paper)
				c.write(large, slot.Results, box.Max.X-6, middle+7, atEnd, paper)
			}
		}
	}
	return c.png()
}
