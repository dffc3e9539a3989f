// Package level makes many opponents of one search. Those with a rating err as people of that rating do:
// they misjudge quiet moves, and often move without looking for the opponent's threats.
package level

import "cmp"

// A Level is a strength of play: a rating, or a number from 1 to Max. It is stored.
type Level int

// These bound the ratings and the numbered levels.
const (
	Weakest   Level = 600
	Default   Level = 1200
	Strongest Level = 2200
	// Master is the numbered level that comes after the strongest rating.
	Master Level = 4
	Max    Level = 8
)

// named gives the ratings that the first numbered levels stand for.
var named = map[Level]Level{1: 800, 2: 1200, 3: 1800}

// Of returns the level that a number asks for, if one is offered.
func Of(number int) (l Level, offered bool) {
	l = cmp.Or(named[Level(number)], Level(number))
	return l, Master <= l && l <= Max || Weakest <= l && l <= Strongest && l%100 == 0
}

// IsRating reports whether the level goes by a rating, and not by a number up to Max.
func (l Level) IsRating() bool { return l > Max }

// resolved returns the rating that a stored level from 1 to 3 stands for, and any other level as it is.
func (l Level) resolved() Level { return cmp.Or(named[l], l) }

// step is the distance between a rating and the next opponent worth trying.
const step = 200

// Stronger returns the next level up, unless there is none.
func (l Level) Stronger() (next Level, exists bool) {
	switch l = l.resolved(); {
	case l == Strongest:
		return Master, true
	case l.IsRating():
		return min(l+step, Strongest), true
	}
	return l + 1, l < Max
}

// Weaker returns the next level down, unless there is none.
func (l Level) Weaker() (next Level, exists bool) {
	switch l = l.resolved(); {
	case l == Master:
		return Strongest, true
	case l.IsRating():
		return max(l-step, Weakest), l > Weakest
	}
	return l - 1, true
}
