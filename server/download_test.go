package server_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

func TestQ2PROsNoticeOfAnHTTPDownloadIsNotAnswered(t *testing.T) {
	rig := servertest.New(t, server.Config{Files: servertest.Hall().Files("one")}, new(servertest.Game).NewGame)
	rig.Exec("deathmatch 1; map one")
	client, answers := rig.Join("Ranger", protocol.Classic), 0
	client.OnMessage = func(message protocol.Message) {
		if _, ok := message.(*protocol.Download); ok {
			answers++
		}
	}
	client.Do("download http")
	client.Do("download maps/absent.bsp")
	rig.Run(time.Second)
	if answers != 1 {
		t.Errorf("%d answers", answers)
	}
}
