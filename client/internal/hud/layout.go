package hud

import (
	"cmp"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// The box that xv and yv measure from, in the middle of the screen.
const (
	virtualWidth  = 320
	virtualHeight = 240
)

// A layout runs a program in Quake 2's layout language: words that move a cursor, and
// words that draw at it. What it does not understand, it skips.
type layout struct {
	canvas  *canvas.Canvas
	level   Level
	stats   *[32]int16
	more    *[32]int16 // from 32 on; may be nil
	omitted uint32     // a bit for each stat that counts as zero, and is not drawn
	rest    string
	at      image.Point
}

func (l *layout) run(program string) {
	l.rest, l.at = program, image.Point{}
	for l.rest != "" {
		if word := l.word(); !l.move(word) && !l.drawNumber(word) {
			l.draw(word)
		}
	}
}

func (l *layout) word() string {
	text := l.rest
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	if quoted, ok := strings.CutPrefix(text, `"`); ok {
		text, l.rest, _ = strings.Cut(quoted, `"`)
		return text
	}
	end := 0
	for end < len(text) && text[end] > ' ' {
		end++
	}
	l.rest = text[end:]
	return text[:end]
}

// number reads as much of a word as is a number.
func (l *layout) number() (n int) {
	digits, negative := strings.CutPrefix(l.word(), "-")
	for i := 0; i < min(len(digits), 9) && digits[i] >= '0' && digits[i] <= '9'; i++ {
		n = 10*n + int(digits[i]-'0')
	}
	if negative {
		return -n
	}
	return n
}

func (l *layout) omits(index int) bool { return index >= 0 && l.omitted>>index&1 != 0 }

func (l *layout) stat() int { return l.statAt(l.number()) }

func (l *layout) statAt(index int) int {
	switch {
	case l.omits(index):
	case index >= 0 && index < len(l.stats):
		return int(l.stats[index])
	case index >= 0 && index < len(l.stats)+len(l.more) && l.more != nil:
		return int(l.more[index-len(l.stats)])
	}
	return 0
}

func (l *layout) virtualX() int { return (l.canvas.Size.X-virtualWidth)/2 + l.number() }
func (l *layout) virtualY() int { return (l.canvas.Size.Y-virtualHeight)/2 + l.number() }

func (l *layout) move(word string) bool {
	switch word {
	case "xl":
		l.at.X = l.number()
	case "xr":
		l.at.X = l.canvas.Size.X + l.number()
	case "xv":
		l.at.X = l.virtualX()
	case "yt":
		l.at.Y = l.number()
	case "yb":
		l.at.Y = l.canvas.Size.Y + l.number()
	case "yv":
		l.at.Y = l.virtualY()
	case "if":
		// As in Quake 2, conditions do not nest: status bars rely on the first endif ending the skip.
		for skip := l.stat() == 0; skip && l.rest != ""; {
			skip = l.word() != "endif"
		}
	default:
		return false
	}
	return true
}

func (l *layout) pen() canvas.Pen { return l.canvas.Pen(l.at.X, l.at.Y) }

func (l *layout) draw(word string) {
	switch word {
	case "pic":
		if index := l.stat(); index > 0 {
			l.picture(l.level.Config(protocol.ImageConfig(sim.ImageIndex(index))))
		}
	case "picn":
		l.picture(l.word())
	case "string", "string2":
		l.pen().Alt(word == "string2").Text(l.word())
	case "cstring", "cstring2":
		y := l.at.Y
		for line := range strings.SplitSeq(l.word(), "\n") {
			l.canvas.Pen(l.at.X+(virtualWidth-len(line)*canvas.Cell)/2, y).Alt(word == "cstring2").Text(line)
			y += canvas.Cell
		}
	case "stat_string":
		index := l.configIn(l.stat())
		text := l.level.Config(index)
		if list, _ := index.Split(); list == protocol.ListPlayers {
			text, _, _ = strings.Cut(text, `\`)
		}
		l.pen().Text(text)
	case "client":
		l.scoreCard()
	case "ctf":
		l.scoreRow()
	}
}

// configIn returns the config string that a stat names, by the server's numbers.
func (l *layout) configIn(stat int) protocol.ConfigIndex {
	d, _ := dialect.Of(cmp.Or(l.level.Server().Version, protocol.Classic))
	if !d.ExtendedLimits {
		return protocol.ConfigIndex(stat)
	}
	own, _ := d.OwnConfig(stat)
	return protocol.ConfigIndex(own)
}

func (l *layout) picture(name string) { l.canvas.Picture(l.at, l.canvas.Find(name)) }

func (l *layout) scoreCard() {
	l.at = image.Pt(l.virtualX(), l.virtualY())
	name, icon := l.level.Player(l.number())
	row := func(n int) canvas.Pen { return l.canvas.Pen(l.at.X+32, l.at.Y+n*canvas.Cell) }
	row(0).Alt(true).Text(name)
	row(1).Text("Score: ").Alt(true).Int(l.number(), 0)
	row(2).Text("Ping:  ").Int(l.number(), 0)
	row(3).Text("Time:  ").Int(l.number(), 0)
	l.canvas.Picture(l.at, icon)
}

func (l *layout) scoreRow() {
	l.at = image.Pt(l.virtualX(), l.virtualY())
	number := l.number()
	name, _ := l.level.Player(number)
	own := number+1 == int(l.level.Server().Player)
	l.pen().Alt(own).Int(l.number(), 3).Skip(1).Int(min(l.number(), 999), 3).Skip(1).Text(name[:min(len(name), 12)])
}

func (l *layout) drawNumber(word string) bool {
	blink := l.level.Time()/(400*time.Millisecond)&1 == 1
	switch word {
	case "num":
		if width, index := l.number(), l.number(); !l.omits(index) {
			l.field(width, l.statAt(index), false)
		}
	case "hnum":
		if health := l.stats[protocol.StatHealth]; !l.omits(protocol.StatHealth) {
			l.gauge(health, protocol.FlashHealth, health <= 0 || health <= 25 && blink)
		}
	case "anum":
		if ammo := l.stats[protocol.StatAmmo]; ammo >= 0 {
			l.gauge(ammo, protocol.FlashAmmo, ammo <= 5 && blink)
		}
	case "rnum":
		if armor := l.stats[protocol.StatArmor]; armor > 0 {
			l.gauge(armor, protocol.FlashArmor, false)
		}
	default:
		return false
	}
	return true
}

func (l *layout) gauge(value, flash int16, alarm bool) {
	if l.stats[protocol.StatFlashes]&flash != 0 {
		l.picture("field_3")
	}
	l.field(3, int(value), alarm)
}

var digitPictures = map[bool]*[11]string{
	false: {"num_0", "num_1", "num_2", "num_3", "num_4", "num_5", "num_6", "num_7", "num_8", "num_9", "num_minus"},
	true:  {"anum_0", "anum_1", "anum_2", "anum_3", "anum_4", "anum_5", "anum_6", "anum_7", "anum_8", "anum_9", "anum_minus"},
}

// field draws large digits at the right of a field, leaving off those that do not fit.
func (l *layout) field(width, value int, alarm bool) {
	const digitWidth, widest = 16, 5
	width = min(max(width, 0), widest)
	var buffer [8]byte
	digits := strconv.AppendInt(buffer[:0], int64(value), 10)
	digits = digits[:min(len(digits), width)]
	for i, digit := range digits {
		x := 2 + digitWidth*(width-len(digits)+i)
		l.canvas.Picture(l.at.Add(image.Pt(x, 0)), l.canvas.Find(digitPictures[alarm][min(digit-'0', 10)]))
	}
}
