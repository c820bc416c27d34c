package gameapi

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
)

func (a Arguments) integer(i int) int32 { return int32(a[i]) }
func (a Arguments) float(i int) float32 { return math.Float32frombits(uint32(a[i])) }

func (m *mod[P]) address(args Arguments, i int) Address { return Address(P(args[i])) }

// textAt reads null as an empty string. The result is valid until the mod next runs.
func (m *mod[P]) textAt(args Arguments, i int) []byte {
	if address := m.address(args, i); address != 0 {
		return m.code.Text(address)
	}
	return nil
}

func (m *mod[P]) stringAt(args Arguments, i int) string { return string(m.textAt(args, i)) }

// vectorAt reads null as a zero vector.
func (m *mod[P]) vectorAt(args Arguments, i int) mgl32.Vec3 {
	if address := m.address(args, i); address != 0 {
		return finite(*at[mgl32.Vec3](m.code, address))
	}
	return mgl32.Vec3{}
}

// serve is the mod's [Host].
func (m *mod[P]) serve(function Import, args Arguments) uint64 {
	outer, wasInImport := m.serving, m.inImport
	m.serving, m.inImport = function, true
	var result uint64
	switch {
	case function >= importTagMalloc || function == importDprintf || function == importError:
		result = m.serveProcess(function, args)
	case function >= importMulticast:
		m.serveWrite(function, args)
	case function >= importSetmodel && m.level == nil:
		Faultf("used the level before there was one")
	case function >= importSetmodel:
		result = m.serveSpace(function, args)
	case m.level != nil:
		result = m.serveMessage(function, args)
	case function == importCprintf && m.address(args, 0) == 0:
		m.printToConsole(m.stringAt(args, 2))
	}
	m.serving, m.inImport = outer, wasInImport
	return result
}

// serveProcess serves the imports that need no level.
func (m *mod[P]) serveProcess(function Import, args Arguments) uint64 {
	switch function {
	case importDprintf:
		m.printToConsole(m.stringAt(args, 0))
	case importError:
		Faultf("stopped with the error %q", strings.TrimSpace(protocol.PlainText(m.stringAt(args, 0))))
	case importTagMalloc:
		return uint64(m.heap.allocate(int(args.integer(0)), tag(args.integer(1))))
	case importTagFree:
		m.heap.freeForMod(m.address(args, 0))
	case importFreeTags:
		m.heap.freeTag(tag(args.integer(0)))
	case importCvar:
		if m.address(args, 1) == 0 {
			return uint64(m.findVariable(m.stringAt(args, 0)))
		}
		return uint64(m.declareVariable(m.stringAt(args, 0), m.stringAt(args, 1), variableFlags(args.integer(2))))
	case importCvarSet, importCvarForceset:
		return uint64(m.setVariable(m.stringAt(args, 0), m.stringAt(args, 1), function == importCvarForceset))
	case importArgc:
		return uint64(max(len(m.arguments)-1, 0))
	case importArgv:
		return uint64(m.argument(int(args.integer(0)), len(m.arguments)-1))
	case importArgs:
		return uint64(m.argument(len(m.arguments)-1, len(m.arguments)))
	case importAddCommandString:
		m.commands.add(m.textAt(args, 0))
	}
	return 0
}

// serveSpace serves the imports about the level's geometry and the entities in it.
func (m *mod[P]) serveSpace(function Import, args Arguments) uint64 {
	l := m.level
	switch function {
	case importTrace:
		box := world.Box{Mins: m.vectorAt(args, 1), Maxs: m.vectorAt(args, 2)}
		sweep := world.Sweep{Start: m.vectorAt(args, 0), End: m.vectorAt(args, 3), Box: box, Mask: world.Contents(args[5])}
		m.trace(&sweep, m.address(args, 4), m.address(args, 6))
	case importPointcontents:
		return uint64(m.contents(m.vectorAt(args, 0)))
	case importInPVS:
		return uint64(truth(l.engine.MaySee(m.vectorAt(args, 0), m.vectorAt(args, 1))))
	case importInPHS:
		return uint64(truth(l.engine.MayHear(m.vectorAt(args, 0), m.vectorAt(args, 1))))
	case importSetAreaPortalState:
		l.setPortal(int(args.integer(0)), args.integer(1) != 0)
	case importAreasConnected:
		return uint64(truth(l.areas.Connected(args.integer(0), args.integer(1))))
	case importSetmodel:
		m.setModel(m.address(args, 0), m.textAt(args, 1))
	case importLinkentity:
		m.link(m.address(args, 0))
	case importUnlinkentity:
		m.unlink(m.address(args, 0))
	case importBoxEdicts:
		box := world.Box{Mins: m.vectorAt(args, 0), Maxs: m.vectorAt(args, 1)}
		return uint64(m.boxEdicts(box, m.address(args, 2), int(args.integer(3)), args.integer(4)))
	case importPmove:
		m.movePlayer(m.address(args, 0))
	}
	return 0
}

// serveMessage serves the imports that tell clients something.
func (m *mod[P]) serveMessage(function Import, args Arguments) uint64 {
	l := m.level
	switch function {
	case importBprintf:
		m.printToAll(args.integer(0), m.stringAt(args, 1))
	case importCprintf:
		m.printTo(m.address(args, 0), args.integer(1), m.stringAt(args, 2))
	case importCenterprintf:
		m.centerPrint(m.address(args, 0), m.stringAt(args, 1))
	case importSound:
		m.playSound(nil, args)
	case importPositionedSound:
		if origin := m.vectorAt(args, 0); m.address(args, 0) != 0 {
			m.playSound(&origin, args[1:])
		} else {
			m.playSound(nil, args[1:])
		}
	case importConfigstring:
		l.setConfig(args.integer(0), m.textAt(args, 1))
	case importModelindex:
		return uint64(l.models.index(m.textAt(args, 0)))
	case importSoundindex:
		return uint64(l.sounds.index(m.textAt(args, 0)))
	case importImageindex:
		return uint64(l.images.index(m.textAt(args, 0)))
	}
	return 0
}
