package menu

import "strings"

// bindable is what the menu offers keys for. A row with no command is a heading.
var bindable = []struct{ label, command string }{
	{"Move", ""},
	{"Forward", "+forward"}, {"Back", "+back"}, {"Step left", "+moveleft"}, {"Step right", "+moveright"},
	{"Jump", "+moveup"}, {"Crouch", "+movedown"}, {"Walk or run", "+speed"},
	{"Fight", ""},
	{"Fire", "+attack"}, {"Next weapon", "weapnext"}, {"Previous weapon", "weapprev"}, {"Last weapon", "weaplast"}, {"Weapon wheel", "+wheel"},
	{"Weapons", ""},
	{"Blaster", "use Blaster"}, {"Shotgun", "use Shotgun"}, {"Super shotgun", "use Super Shotgun"},
	{"Machinegun", "use Machinegun"}, {"Chaingun", "use Chaingun"}, {"Hand grenades", "use Grenades"},
	{"Grenade launcher", "use Grenade Launcher"}, {"Rocket launcher", "use Rocket Launcher"},
	{"HyperBlaster", "use HyperBlaster"}, {"Railgun", "use Railgun"}, {"BFG10K", "use BFG10K"},
	{"Capture the flag", ""},
	{"Grapple", "use Grapple"}, {"Drop tech", "drop tech"}, {"Choose a team", "menu_team"},
	{"Items", ""},
	{"Inventory", "inven"}, {"Use item", "invuse"}, {"Drop item", "invdrop"}, {"Next item", "invnext"}, {"Previous item", "invprev"},
	{"Look", ""},
	{"Turn left", "+left"}, {"Turn right", "+right"}, {"Look up", "+lookup"}, {"Look down", "+lookdown"},
	{"Level the view", "centerview"}, {"Sidestep", "+strafe"}, {"Mouse look", "+mlook"},
	{"Game", ""},
	{"Help computer", "cmd help"}, {"Scores", "score"}, {"Chat", "messagemode"}, {"Team chat", "messagemode2"},
	{"Quick save", "save quick"}, {"Quick load", "load quick"}, {"Pause", "pause"}, {"Screenshot", "screenshot"},
}

func commandLabel(command string) string {
	for _, b := range bindable {
		if strings.EqualFold(b.command, command) {
			return b.label
		}
	}
	return command
}

func keysPage(m *Menu) page    { return m.bindingsPage("Keys", false) }
func buttonsPage(m *Menu) page { return m.bindingsPage("Gamepad buttons", true) }

func (m *Menu) bindingsPage(title string, pad bool) page {
	var items []item
	for _, b := range bindable {
		if b.command == "" {
			items = append(items, heading(b.label))
		} else {
			items = append(items, m.bind(b.label, b.command, pad).withHelp("Select this, then press what should do it. An action has up to two; a third replaces them."))
		}
	}
	restore := confirmation("Restore defaults", "Every key and button goes back to how it came.", "Restore them", func() { m.call("binddefaults") })
	return page{title: title, items: fixed(append(items, link("Restore defaults…", "", restore))...)}
}
