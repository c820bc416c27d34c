package event

import (
	"fmt"
	"strconv"
	"strings"
)

// The keys that type nothing. A key that types a character is that character in
// lower case, as on a US keyboard: Key('w'). Journals store these numbers.
const (
	KeyNone      Key = 0
	KeyTab       Key = '\t'
	KeyEnter     Key = '\r'
	KeyEscape    Key = 27
	KeySpace     Key = ' '
	KeyBackspace Key = 127
)

// More keys, then the mouse, then the gamepad.
const (
	KeyUp Key = 128 + iota
	KeyDown
	KeyLeft
	KeyRight
	KeyAlt
	KeyCtrl
	KeyShift
	KeySuper
	KeyInsert
	KeyDelete
	KeyPageDown
	KeyPageUp
	KeyHome
	KeyEnd
	KeyPause
	KeyCapsLock
	KeyScrollLock
	KeyNumLock
	KeyPrint
	KeyMenu

	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyF13
	KeyF14
	KeyF15

	Keypad0
	Keypad1
	Keypad2
	Keypad3
	Keypad4
	Keypad5
	Keypad6
	Keypad7
	Keypad8
	Keypad9
	KeypadPoint
	KeypadEnter
	KeypadSlash
	KeypadStar
	KeypadMinus
	KeypadPlus
	KeypadEquals

	Mouse1 // left
	Mouse2 // right
	Mouse3 // middle
	Mouse4
	Mouse5
	WheelUp
	WheelDown

	PadSouth // A on an Xbox pad
	PadEast
	PadWest
	PadNorth
	PadBack
	PadGuide
	PadStart
	PadLeftStick
	PadRightStick
	PadLeftShoulder
	PadRightShoulder
	PadLeftTrigger
	PadRightTrigger
	PadUp
	PadDown
	PadLeft
	PadRight
)

// KeyCount is more than every [Key], for sizing tables.
const KeyCount = 256

// keyNames are those of Quake 2's config files, and of Yamagi's for the gamepad.
var keyNames = [KeyCount]string{
	KeyTab: "TAB", KeyEnter: "ENTER", KeyEscape: "ESCAPE", KeySpace: "SPACE", KeyBackspace: "BACKSPACE",
	';': "SEMICOLON", '"': "DOUBLEQUOTE", '\'': "QUOTE", '$': "DOLLAR",

	KeyUp: "UPARROW", KeyDown: "DOWNARROW", KeyLeft: "LEFTARROW", KeyRight: "RIGHTARROW",
	KeyAlt: "ALT", KeyCtrl: "CTRL", KeyShift: "SHIFT", KeySuper: "SUPER",
	KeyInsert: "INS", KeyDelete: "DEL", KeyPageDown: "PGDN", KeyPageUp: "PGUP", KeyHome: "HOME", KeyEnd: "END",
	KeyPause: "PAUSE", KeyCapsLock: "CAPSLOCK", KeyScrollLock: "SCROLLOCK", KeyNumLock: "KP_NUMLOCK",
	KeyPrint: "PRINT", KeyMenu: "MENU",

	KeyF1: "F1", KeyF2: "F2", KeyF3: "F3", KeyF4: "F4", KeyF5: "F5", KeyF6: "F6", KeyF7: "F7", KeyF8: "F8",
	KeyF9: "F9", KeyF10: "F10", KeyF11: "F11", KeyF12: "F12", KeyF13: "F13", KeyF14: "F14", KeyF15: "F15",

	Keypad0: "KP_INS", Keypad1: "KP_END", Keypad2: "KP_DOWNARROW", Keypad3: "KP_PGDN", Keypad4: "KP_LEFTARROW",
	Keypad5: "KP_5", Keypad6: "KP_RIGHTARROW", Keypad7: "KP_HOME", Keypad8: "KP_UPARROW", Keypad9: "KP_PGUP",
	KeypadPoint: "KP_DEL", KeypadEnter: "KP_ENTER", KeypadSlash: "KP_SLASH", KeypadStar: "KP_STAR",
	KeypadMinus: "KP_MINUS", KeypadPlus: "KP_PLUS", KeypadEquals: "KP_EQUALS",

	Mouse1: "MOUSE1", Mouse2: "MOUSE2", Mouse3: "MOUSE3", Mouse4: "MOUSE4", Mouse5: "MOUSE5",
	WheelUp: "MWHEELUP", WheelDown: "MWHEELDOWN",

	PadSouth: "BTN_SOUTH", PadEast: "BTN_EAST", PadWest: "BTN_WEST", PadNorth: "BTN_NORTH",
	PadBack: "BTN_BACK", PadGuide: "BTN_GUIDE", PadStart: "BTN_START",
	PadLeftStick: "STICK_LEFT", PadRightStick: "STICK_RIGHT",
	PadLeftShoulder: "SHOULDR_LEFT", PadRightShoulder: "SHOULDR_RIGHT",
	PadLeftTrigger: "TRIG_LEFT", PadRightTrigger: "TRIG_RIGHT",
	PadUp: "DP_UP", PadDown: "DP_DOWN", PadLeft: "DP_LEFT", PadRight: "DP_RIGHT",
}

// keySynonyms are what other engines' configs call the same keys.
var keySynonyms = map[string]Key{
	"LALT": KeyAlt, "RALT": KeyAlt, "LCTRL": KeyCtrl, "RCTRL": KeyCtrl, "LSHIFT": KeyShift, "RSHIFT": KeyShift,
	"COMMAND": KeySuper, "LWINKEY": KeySuper, "RWINKEY": KeySuper, "NUMLOCK": KeyNumLock,
	"SCROLLLOCK": KeyScrollLock, "PRINTSCREEN": KeyPrint, "KP_MULTIPLY": KeypadStar,
	"BTN_A": PadSouth, "BTN_B": PadEast, "BTN_X": PadWest, "BTN_Y": PadNorth,
	"SC_MINUS": '-', "SC_EQUALS": '=', "SC_LEFTBRACKET": '[', "SC_RIGHTBRACKET": ']', "SC_BACKSLASH": '\\',
	"SC_SEMICOLON": ';', "SC_APOSTROPHE": '\'', "SC_GRAVE": '`', "SC_COMMA": ',', "SC_PERIOD": '.', "SC_SLASH": '/',
}

// ParseKey returns the key with a name, in any case, and whether there is one.
func ParseKey(name string) (Key, bool) {
	upper := strings.ToUpper(name)
	if key, ok := keySynonyms[upper]; ok {
		return key, true
	}
	if char := strings.TrimPrefix(upper, "SC_"); len(char) == 1 && Key(char[0]).printable() {
		return Key(strings.ToLower(char)[0]), true
	}
	for key, known := range keyNames {
		if known != "" && known == upper {
			return Key(key), true
		}
	}
	if digits, ok := strings.CutPrefix(upper, "0X"); ok {
		number, err := strconv.ParseUint(digits, 16, 8)
		return Key(number), err == nil
	}
	return KeyNone, false
}

// String is the name by which a config file binds the key.
func (k Key) String() string {
	switch {
	case k < KeyCount && keyNames[k] != "":
		return keyNames[k]
	case k.printable() && (k < 'A' || k > 'Z'):
		return string(rune(k))
	}
	return fmt.Sprintf("0x%02x", uint16(k))
}

// IsPad reports whether the key is a button of a gamepad.
func (k Key) IsPad() bool { return k >= PadSouth && k <= PadRight }

func (k Key) printable() bool { return k > ' ' && k < KeyBackspace }
