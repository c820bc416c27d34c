package link

import (
	"errors"
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

type variables struct {
	timeout, wide, allowDownload, spectator, rconPassword, rconAddress *console.Var
	http, httpConnections, httpFileLists, userFlags                    *console.Var
	protocol, maxPackets, updateRate, autoRecord                       *console.Var
}

var errNotConnected = errors.New("not connected to a server")

func (l *Link) declare() {
	variable, command := l.console.Var, l.console.Command
	l.vars = variables{
		timeout:       variable("cl_timeout", "60", 0, "Seconds of silence after which a server is given up."),
		wide:          variable("cl_wide", "1", 0, "0 speaks protocol 34 even to q2vk servers."),
		allowDownload: variable(cvar.AllowDownload, "1", console.Archive, "1 lets clients and servers exchange missing data files."),
		spectator:     variable(cvar.Spectator, "0", console.Userinfo|console.Text, "1, or the server's spectator password, to watch and not play."),
		rconPassword:  variable("rcon_password", "", console.Secret, "The password for remote commands, which are off without one."),
		rconAddress:   variable("rcon_address", "", 0, "The server that rcon talks to, if not the one that you are on."),

		protocol:   variable("cl_protocol", "0", 0, "The highest protocol to speak: 34, 35 or 36; 0 for the best that the server knows."),
		maxPackets: variable("cl_maxpackets", "0", console.Archive, "In protocol 36, the packets a second that commands share; 0 sends each at once.").Within(0, 1000),
		updateRate: variable("cl_updaterate", "0", console.Archive, "In protocol 36, the snapshots a second to ask for; 0 for all that the server has.").Within(0, 60),
		autoRecord: variable(cvar.AutoRecord, "0", console.Archive, "1 records each level of a game for several players to a demo of its own."),

		http:            variable("cl_http_downloads", "1", console.Archive, "1 fetches missing files from the web server that a server names, 0 only from the server itself."),
		httpConnections: variable("cl_http_max_connections", "4", console.Archive, "How many files come from a web server at once, from 1 to 8.").Within(1, 8),
		httpFileLists:   variable("cl_http_filelists", "1", console.Archive, "1 also fetches what a web server lists for its mod and for the map."),
		userFlags:       variable("uf", "0", console.Userinfo|console.Archive, "Wishes that some mods grant, added up: 1 a screenshot and 2 a demo of each match."),
	}
	variable(cvar.Password, "", console.Userinfo|console.Secret, "The password for joining a server.")
	variable("msg", "0", console.Userinfo|console.Archive, "Hide messages below a level: 1 pickups, 2 obituaries, 3 notices.")

	command("reconnect", "Join the last server again.", func([]string) error {
		if !l.server.IsValid() {
			return errors.New("no server has been joined over the network")
		}
		l.Connect(l.server)
		return nil
	})
	command("skipdownloads", "Enter the level as soon as its map has come.", func([]string) error {
		if l.downloads == nil {
			return errors.New("nothing is being downloaded")
		}
		l.SkipDownloads()
		return nil
	})
	command("cmd", "COMMAND: Send a command to the server.", func(args []string) error {
		if !l.Forward(args) {
			return errNotConnected
		}
		return nil
	})
	command("rcon", "COMMAND: Run a command on a server, with rcon_password.", l.sendRcon)
	command("record", "NAME: Record a demo from now on.", l.startRecording)
	command("stop", "End the recording.", func([]string) error {
		if l.recording == nil {
			return errors.New("no demo is being recorded")
		}
		l.stopRecording()
		return nil
	})
}

// rconRequest says whose text may be printed, since only an answer is.
type rconRequest struct {
	server netip.AddrPort
	until  time.Duration
}

func (r rconRequest) awaits(from netip.AddrPort, now time.Duration) bool {
	return from == r.server && now < r.until
}

func (l *Link) sendRcon(args []string) (err error) {
	server := l.server
	switch address := l.vars.rconAddress.String(); {
	case l.vars.rconPassword.String() == "":
		return errors.New("set rcon_password first")
	case address != "":
		server, err = protocol.ParseAddress(address, protocol.DefaultPort, l.config.Resolve)
		if err != nil {
			return err
		}
	case l.channel == nil || !server.IsValid():
		return errors.New("join a server or set rcon_address first")
	}
	l.rcon = rconRequest{server: server, until: l.now + 10*time.Second}
	l.config.Sender.Send(server, protocol.OutOfBand("rcon %s %s", console.Join(l.vars.rconPassword.String()), console.Join(args...)))
	return nil
}
