package client

import (
	"fmt"
	"slices"
	"strings"
)

// A weapon is known to a client by its model, and to the use command by its name.
type weapon struct{ name, model string }

var weaponClasses = map[string]weapon{
	"weapon_blaster": {"Blaster", "v_blast"}, "weapon_shotgun": {"Shotgun", "v_shotg"}, "weapon_supershotgun": {"Super Shotgun", "v_shotg2"},
	"weapon_machinegun": {"Machinegun", "v_machn"}, "weapon_chaingun": {"Chaingun", "v_chain"}, "ammo_grenades": {"Grenades", "v_handgr"},
	"weapon_grenadelauncher": {"Grenade Launcher", "v_launch"}, "weapon_rocketlauncher": {"Rocket Launcher", "v_rocket"},
	"weapon_hyperblaster": {"HyperBlaster", "v_hyperb"}, "weapon_railgun": {"Railgun", "v_rail"}, "weapon_bfg": {"BFG10K", "v_bfg"},
	"weapon_grapple": {"Grapple", "grapple"}, "weapon_boomer": {"Ionripper", "v_boomer"}, "weapon_phalanx": {"Phalanx", "v_shotx"},
	"ammo_trap": {"Trap", "v_trap"}, "ammo_tesla": {"Tesla", "v_tesla"}, "weapon_etf_rifle": {"ETF Rifle", "v_etf_rifle"},
	"weapon_proxlauncher": {"Prox Launcher", "v_plaunch"}, "weapon_plasmabeam": {"Plasma Beam", "v_beamer"},
	"weapon_chainfist": {"Chainfist", "v_chainf"}, "weapon_disintegrator": {"Disruptor", "v_dist"},
}

func (s *scripting) declareWeaponCycles() {
	s.console.Command("cycleweap", "CLASS...: Take up the next of some weapons that you can fire, such as weapon_shotgun.",
		func(args []string) error { return s.chooseWeapon("cycleweap", args) }).Yield()
	s.console.Command("prefweap", "CLASS...: Take up the first of some weapons that you can fire.",
		func(args []string) error { return s.chooseWeapon("prefweap", args) }).Yield()
}

// chooseWeapon leaves the choice to q2vk's own game. Others may lack the command, so it
// asks them for each weapon, the most wanted last: the last that the player has wins.
func (s *scripting) chooseWeapon(command string, classes []string) error {
	var weapons []weapon
	for _, class := range classes {
		w, ok := weaponClasses[strings.ToLower(class)]
		if !ok {
			return fmt.Errorf("%s: %q is not a weapon's class, such as weapon_railgun", command, class)
		}
		weapons = append(weapons, w)
	}
	if hasOwnRules(s.replica) {
		s.link.Forward(append([]string{command}, classes...))
		return nil
	}
	held := slices.IndexFunc(weapons, func(w weapon) bool { return strings.Contains(s.weaponModel(), "/"+w.model+"/") })
	if held >= 0 && command == "cycleweap" {
		weapons = slices.Concat(weapons[held+1:], weapons[:held])
	} else if held >= 0 {
		weapons = weapons[:held]
	}
	for _, w := range slices.Backward(weapons) {
		s.link.Forward(append([]string{"use"}, strings.Fields(w.name)...))
	}
	return nil
}
