package console

import "regexp"

// Synonym declares another engine's variable, which stands for some of this one's. Apply
// sets those whenever a user sets it. It is never saved, and a file that [Console.Config]
// wrote cannot set it: early releases kept such lines, and they had no effect.
func (c *Console) Synonym(name, initial, help string, apply func(*Var) error) *Var {
	v := c.Var(name, initial, 0, help)
	v.apply = apply
	return v
}

// foreignSetting matches what other clients call their variables. In a file, such a name
// with a value is a setting without effect rather than a bad line.
var foreignSetting = regexp.MustCompile(`^(al|cd|ch|cl|com|con|gl[134]?|in|joy|loc|logfile|m|ogg|r|s|scr|sw|ui|vid|win)_\w+$`)
