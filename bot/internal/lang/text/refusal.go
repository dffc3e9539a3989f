package text

// A Refusal is the error for whatever a member may not do. It holds a message, which is worded later in the
// reader's language. Two refusals with the same key count as the same for errors.Is.
type Refusal struct{ Message }

// Refuse returns a Refusal with a message of the catalogue. The arguments are those of [M].
func Refuse(key Key, args ...any) error { return Refusal{M(key, args...)} }

func (r Refusal) Error() string { return "refused: " + string(r.key) }

// Is reports whether another error is a refusal with the same key.
func (r Refusal) Is(target error) bool {
	other, ok := target.(Refusal)
	return ok && other.key == r.key
}

// Key returns the message's key in the catalogue. It is empty for a message made by Raw or Join.
func (m Message) Key() Key { return m.key }

// Arg returns the value of one of the message's arguments, or nil.
func (m Message) Arg(name string) any {
	for i := 0; i+1 < len(m.args); i += 2 {
		if m.args[i] == name {
			return m.args[i+1]
		}
	}
	return nil
}

// With returns the message with an argument set, in place of any that has the same name.
func (m Message) With(name string, value any) Message {
	return Message{m.key, append([]any{name, value}, m.args...)}
}
