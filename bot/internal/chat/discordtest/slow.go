package discordtest

import "time"

// Discord takes so many messages in a channel in a period.
const (
	channelBudget = 5
	budgetPeriod  = 5 * time.Second
)

// A pace is how slow the server is. The zero pace answers at once, and has no budgets.
type pace struct {
	delay    time.Duration
	rationed bool
	spent    map[*channel][]time.Time // These are the times of each channel's messages in its current period.
}

// SlowDown has each request take a delay, and each channel take five messages in five seconds.
func (s *Server) SlowDown(delay time.Duration) {
	defer s.lock()()
	s.pace = pace{delay, true, map[*channel][]time.Time{}}
}

func (s *Server) delay() time.Duration {
	defer s.lock()()
	return s.pace.delay
}

// spend takes a message from a channel's budget. If none is left, it returns the wait for the next.
func (p *pace) spend(c *channel) (wait time.Duration) {
	if !p.rationed {
		return 0
	}
	if spent := p.spent[c]; len(spent) > 0 && time.Since(spent[0]) >= budgetPeriod {
		p.spent[c] = nil
	} else if len(spent) == channelBudget {
		return time.Until(spent[0].Add(budgetPeriod))
	}
	p.spent[c] = append(p.spent[c], time.Now())
	return 0
}
