package host_test

import (
	"net"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
)

func newNetworked(t *testing.T, config host.Config, lines string) (*host.Host, *host.Network) {
	config.Console, config.Files, config.Warn = console.New(nil), servertest.Hall().Files("hall"), func(string) {}
	network := host.NewNetwork(&config, func(message string) { t.Error(message) })
	t.Cleanup(func() { _ = network.Close() })
	h := host.New(config)
	if err := h.Console.Execute(lines); err != nil {
		t.Fatal(err)
	}
	return h, network
}

func TestAClientJoinsOverUDP(t *testing.T) {
	for _, ip := range []string{"127.0.0.1", "::1"} {
		t.Run(ip, func(t *testing.T) {
			probe, err := net.ListenPacket("udp", net.JoinHostPort(ip, "0"))
			if err != nil {
				t.Skip("this computer has no such loopback address:", err)
			}
			_ = probe.Close()
			server, network := newNetworked(t, host.Config{Game: new(servertest.Game)}, "deathmatch 1; map hall; listen 1; port 0; ip "+ip)
			address, err := network.Follow()
			if err != nil {
				t.Fatal(err)
			}
			player, _ := newNetworked(t, host.Config{Client: true}, "connect "+address.String())
			for player.Client.Status().State != client.Playing {
				if status := player.Client.Status(); status.State == client.Idle {
					t.Fatalf("the client gave up: %v", status.Err)
				}
				time.Sleep(time.Millisecond)
				server.Step(time.Millisecond)
				player.Step(time.Millisecond)
			}
			if standings := server.Server.Standings(); len(standings) != 1 {
				t.Errorf("the server has %+v", standings)
			}
		})
	}
}

// The main loop waits in one way after a packet, in another after several, and in a third when all is quiet.
func TestARunningServerAnswersPacketsAndLinesWhetherBusyOrIdle(t *testing.T) {
	server, network := newNetworked(t, host.Config{Game: new(servertest.Game)}, "deathmatch 1; map hall; listen 1; port 0; ip 127.0.0.1")
	address, err := network.Follow()
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- server.Run(t.Context()) }()
	conn, err := net.Dial("udp", address.String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	const header = "\xff\xff\xff\xff"
	answer := make([]byte, protocol.MaxPacket)
	for _, pause := range []time.Duration{0, 0, 50 * time.Millisecond} {
		time.Sleep(pause)
		for range 20 { // more than are read at once, and all too long to be answered
			_, _ = conn.Write([]byte(header + "status\n" + strings.Repeat(" ", protocol.MaxPacket)))
		}
		_, _ = conn.Write([]byte(header + "ping"))
		if size, err := conn.Read(answer); err != nil || !strings.HasPrefix(string(answer[:size]), header+"ack") {
			t.Errorf("after %v: %q, %v", pause, answer[:size], err)
		}
	}
	server.Queue().Push(event.Event{Kind: event.Line, Text: "quit"})
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestALocalGameOpensNoPortUnlessAsked(t *testing.T) {
	h, network := newNetworked(t, host.Config{Game: new(servertest.Game), Client: true}, "deathmatch 1; ip 127.0.0.1; port 0; map hall")
	if address, err := network.Follow(); address != nil || err != nil {
		t.Fatalf("opened %v, %v", address, err)
	}
	_ = h.Call("listen", "1")
	address, err := network.Follow()
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(address.String())
	_, second := newNetworked(t, host.Config{}, "listen 1; ip 127.0.0.1; port "+port)
	if _, err := second.Follow(); err == nil {
		t.Error("a port that is taken gave no error")
	}
}

func TestLagCanBeAddedToALocalGame(t *testing.T) {
	game := new(servertest.Game)
	h, _ := newNetworked(t, host.Config{Game: game, Client: true}, "net_lag 200; map hall")
	for range 1000 {
		h.Step(5 * time.Millisecond)
	}
	if ping := game.Walkers[1].Ping; ping < 200*time.Millisecond || ping > 230*time.Millisecond {
		t.Errorf("the ping is %v", ping)
	}
}
