package protocol

import "github.com/q2vk/q2vk/internal/engine/datafile"

// MaxDownload bounds a downloaded file, in bytes.
const MaxDownload = 256 << 20

var _ [datafile.MaxSize]struct{} = [MaxDownload]struct{}{} // the two must agree

// Downloadable reports whether a file may pass between server and client: only game
// data, in its usual folder, with a name that means the same on every system.
func Downloadable(name string) bool { return datafile.ValidName(name) }
