package asset

// Sound is decoded audio.
type Sound struct {
	Name      string
	Rate      int     // frames a second
	Channels  int     // 1 or 2
	Samples   []int16 // interleaved
	LoopStart int     // the frame that follows the last one, or -1 to play once
}
