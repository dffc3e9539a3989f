// Package doctor tries out a host's set-up, and names the remedy for what is wrong with it.
package doctor

import (
	"fmt"
	"io"
	"strings"
)

// A Report writes a line for each step.
type Report struct {
	Out    io.Writer
	Failed bool
}

func (r *Report) line(verdict, step string, finding any) {
	_, _ = fmt.Fprintf(r.Out, "%-4s  %s: %s\n", verdict, step, strings.ReplaceAll(fmt.Sprint(finding), "\n", "; "))
}

func (r *Report) ok(step, finding string)   { r.line("ok", step, finding) }
func (r *Report) warn(step, finding string) { r.line("warn", step, finding) }

func (r *Report) fail(step string, finding any) {
	r.Failed = true
	r.line("FAIL", step, finding)
}

// Step reports the error of a step that the bot cannot do without, or else its success.
func (r *Report) Step(step, success string, err error) (passed bool) {
	if err != nil {
		r.fail(step, err)
	} else {
		r.ok(step, success)
	}
	return err == nil
}

// optional is Step for what the bot can do without.
func (r *Report) optional(step, success string, err error, remedy string) {
	if err != nil {
		r.warn(step, err.Error()+"; "+remedy)
	} else {
		r.ok(step, success)
	}
}
