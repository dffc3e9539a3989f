package event

// CountsForSeason reports whether an event gives points for the season's table.
func (e *Event) CountsForSeason() bool {
	const fewestEntrants = 3
	return e.Started && e.Ending != "" && e.Ending != Stopped && !e.Format.Traits().HasTeams && len(e.Entrants) >= fewestEntrants
}

// SeasonPoints returns what one of an event's Places is worth.
func SeasonPoints(place int) int {
	points := []int{0, 10, 8, 6, 5, 4, 3, 2, 1}
	return points[min(place, len(points)-1)]
}
