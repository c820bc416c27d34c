package item

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

// PowerTime is how long a power-up lasts.
const PowerTime = 30 * time.Second

// silencedShots is how many shots a silencer muffles.
const silencedShots = 30

func refuse(w *entity.World, e *entity.Entity, format string, names ...any) {
	w.Print(e, protocol.PrintHigh, fmt.Sprintf(format, names...)+"\n")
}

// Use has a player draw a weapon, start a power-up or switch power armour, or says why not.
func Use(w *entity.World, e *entity.Entity, id ID) {
	switch kit := KitOf(e); {
	case !id.Is(Usable):
		refuse(w, e, "There is no way to use %s.", id)
	case kit.Counts[id] <= 0:
		refuse(w, e, "You have no %s.", id)
	case id.Is(Powerup):
		activate(w, e, kit, id, PowerTime)
	case id.Is(PowerArmor):
		switchShield(w, e, kit)
	case id == kit.Held:
	case kit.Loaded(id):
		kit.Wanted = id
	default:
		refuse(w, e, "You are short of %s for the %s.", table[id].Ammo, id)
	}
}

func activate(w *entity.World, e *entity.Entity, kit *Kit, id ID, length time.Duration) {
	kit.Spend(id, 1)
	extend := func(until *time.Duration, sound string) {
		*until = max(*until, w.Now) + length
		w.Play(e, protocol.ChannelItem, sound)
	}
	switch id {
	case Quad:
		extend(&kit.Quad, "items/damage.wav")
	case Invulnerability:
		extend(&kit.Invulnerable, "items/protect.wav")
	case Rebreather:
		extend(&kit.Breather, "")
	case EnvironmentSuit:
		extend(&kit.Suit, "")
	case Silencer:
		kit.SilencedShots += silencedShots
	}
}

func switchShield(w *entity.World, e *entity.Entity, kit *Kit) {
	switch {
	case kit.Shielded:
		kit.LowerShield(w, e)
	case kit.Counts[Cells] <= 0:
		refuse(w, e, "Power armor needs Cells.")
	default:
		kit.Shielded = true
		w.Play(e, protocol.ChannelAuto, "misc/power1.wav")
	}
}

// LowerShield switches power armour off.
func (b *Bag) LowerShield(w *entity.World, e *entity.Entity) {
	b.Shielded = false
	w.Play(e, protocol.ChannelAuto, "misc/power2.wav")
}

// Discard has a player throw an item the way that it looks, or says why not.
func Discard(w *entity.World, e *entity.Entity, id ID, view mgl32.Vec3) {
	kit, count := KitOf(e), 1
	if id.Is(Ammo) {
		count = min(table[id].Amount, kit.Counts[id])
	}
	switch {
	case kit.Counts[id] <= 0:
		refuse(w, e, "You have no %s.", id)
	case !id.Is(Usable|Ammo|Key) || id == Blaster || id == Grapple || (Offer{Item: id}).stays(w):
		refuse(w, e, "You cannot drop %s.", id)
	case (id == kit.Held || id == kit.Wanted) && kit.Counts[id] == count:
		refuse(w, e, "Put the %s away first.", id)
	default:
		if id.Is(PowerArmor) && kit.Shielded && kit.Counts[id] == 1 {
			kit.LowerShield(w, e)
		}
		kit.Spend(id, count)
		Drop(w, e, Offer{Item: id, Amount: count, Source: Dropped}, view)
	}
}
