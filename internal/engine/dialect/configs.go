package dialect

// The extended limits give the config strings other numbers. q2vk's own are protocol 34's,
// followed by the models, the sounds and the images from 256 on.
var extendedConfigs = [...]struct{ wire, own, count int }{
	{0, 0, 29},                                  // the status bar's further pieces, 29 to 58, have no number of their own
	{59, 29, 3},                                 // air acceleration, players, checksum
	{62, 32, 256}, {62 + 256, 2080, 8192 - 256}, // models
	{8254, 288, 256}, {8254 + 256, 10016, 2048 - 256}, // sounds
	{10302, 544, 256}, {10302 + 256, 17952, 2048 - 256}, // images
	{12350, 800, 1280}, // lights, items, players and the game's own
}

// Configs is the number of config strings on the wire.
func (d *Dialect) Configs() int {
	if d.ExtendedLimits {
		return 13630
	}
	return 2080 + 3*(d.Files-256)
}

// StatusBarEnd is the number on the wire that follows the status bar's last piece.
func (d *Dialect) StatusBarEnd() int {
	if d.ExtendedLimits {
		return 59
	}
	return 29
}

// OwnConfig returns q2vk's number for a config string's number on the wire, or in a stat.
func (d *Dialect) OwnConfig(wire int) (own int, ok bool) {
	if !d.ExtendedLimits {
		return wire, wire >= 0 && wire < d.Configs()
	}
	for _, run := range extendedConfigs {
		if wire >= run.wire && wire < run.wire+run.count {
			return wire - run.wire + run.own, true
		}
	}
	return 0, false
}

// WireConfig undoes [Dialect.OwnConfig].
func (d *Dialect) WireConfig(own int) (wire int, ok bool) {
	if !d.ExtendedLimits {
		return own, own < d.Configs()
	}
	for _, run := range extendedConfigs {
		if own >= run.own && own < run.own+run.count {
			return own - run.own + run.wire, true
		}
	}
	return 0, false
}
