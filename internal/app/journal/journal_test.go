package journal_test

import (
	"bytes"
	"errors"
	"io"
	"net/netip"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/journal"
)

// records has every kind of record and every part of an event.
var records = []journal.Record{
	{Kind: journal.Header, Fields: []string{"q2vk 1.0", "server", ""}},
	{Kind: journal.Event, Event: event.Event{Kind: event.Seed, Seed: 1 << 63}},
	{Kind: journal.File, Fields: []string{"autoexec.cfg", "exec more\n"}},
	{Kind: journal.Answer, Fields: []string{"", "file does not exist"}},
	{Kind: journal.History},
	{Kind: journal.Call, Fields: []string{"set", "password", "ABC"}},
	{Kind: journal.Secret, Fields: []string{"password", "ABC"}},
	{Kind: journal.Event, Event: event.Event{Kind: event.Button, Time: 1, Key: 'w', Down: true, Repeat: true}},
	{Kind: journal.Event, Event: event.Event{Kind: event.Char, Time: 1, Rune: 'é'}},
	{Kind: journal.Event, Event: event.Event{Kind: event.MouseMotion, Time: time.Second, X: -0.25, Y: 3}},
	{Kind: journal.Event, Event: event.Event{Kind: event.ServerPacket, Time: time.Hour, Address: netip.MustParseAddrPort("[::1]:5"), Data: []byte{0, 255}}},
	{Kind: journal.Event, Event: event.Event{Kind: event.Line, Time: 2000 * time.Hour, Text: "status"}},
	{Kind: journal.Check, Fields: []string{"\x01\x02\x03\x04"}},
	{Kind: journal.End, Fields: []string{"c0ffee"}},
}

func write(records []journal.Record) []byte {
	var file bytes.Buffer
	writer := journal.NewWriter(&file)
	for _, record := range records {
		writer.Write(record)
	}
	_ = writer.Flush() // a buffer never fails
	return file.Bytes()
}

func read(data []byte) (records []journal.Record, err error) {
	reader, err := journal.NewReader(bytes.NewReader(data))
	for err == nil {
		var record journal.Record
		record, err = reader.Next()
		if err == nil {
			records = append(records, record)
		}
	}
	return records, err
}

func TestEveryVersionIsRead(t *testing.T) {
	first, err := os.ReadFile("testdata/version1.journal")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{first, write(records)} {
		if got, _ := read(data); !reflect.DeepEqual(got, records) {
			t.Errorf("read %+v", got)
		}
	}
}

func TestACutJournalIsReadUpToTheCut(t *testing.T) {
	data := write(records)
	for size := len(write(nil)); size < len(data); size++ {
		if got, err := read(data[:size]); !errors.Is(err, io.ErrUnexpectedEOF) || len(got) > 0 && !reflect.DeepEqual(got, records[:len(got)]) {
			t.Fatalf("cut at %d: %+v, %v", size, got, err)
		}
	}
}

func TestBadJournalsNameTheCause(t *testing.T) {
	for want, data := range map[string]string{
		"not a q2vk journal": "IBSP",
		"format 2 is newer":  "q2vk journal\n\x02",
		"no record of kind":  "q2vk journal\n\x01\x77",
		"over the limit":     "q2vk journal\n\x01\x01\x01\xff\xff\xff\xff\x7f",
	} {
		if _, err := read([]byte(data)); !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestPasswordsBecomeTokens(t *testing.T) {
	mask := journal.NewMask([]string{"password", "rcon_password", "spectator"})
	token := mask.Token("s3cret")
	if len(token) != 6 || token == mask.Token("s3creT") || token == journal.NewMask(nil).Token("s3cret") {
		t.Errorf("the token %q is not one of its own", token)
	}
	for _, text := range []string{
		"password s3cret", `/PASSWORD "s3cret"`, "name x;seta rcon_password s3cret; say hi", "a\r\n\tset password s3cret\r\n",
		`bind p "password s3cret"`, "alias p password s3cret", `rcon set "password" s3cret`, "spectator 1; spectator s3cret",
		`password = "s3cret"`, "password=s3cret", "/* ours */ password s3cret", "say my password is safe", "set mypassword plain",
	} {
		if got, want := mask.Text(text), strings.ReplaceAll(text, "s3cret", token); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, text := range []string{
		"\xff\xff\xff\xffconnect 34 1 2 \"\\password\\s3cret\\spectator\\s3cret\"", "\x03\\spectator\\0\\password\\s3cret\x00",
		"\xff\xff\xff\xffrcon s3cret password s3cret\x00", "\xff\xff\xff\xffrcon  \"s3cret\" status", "\xff\xff\xff\xffrcon ",
	} {
		packet := []byte(text)
		if got, want := string(mask.Packet(packet)), strings.ReplaceAll(text, "s3cret", token); got != want || string(packet) != text {
			t.Errorf("got %q, want %q and the packet left as it was", got, want)
		}
	}
	if got := mask.Words([]string{"set", "password", "s3cret", "s3cret"}); !slices.Equal(got, []string{"set", "password", token, token}) {
		t.Errorf("got %q", got)
	}
}

func FuzzJournal(f *testing.F) {
	f.Add(write(records))
	mask := journal.NewMask([]string{"password"})
	f.Fuzz(func(t *testing.T, data []byte) {
		first, _ := read(data)
		if second, _ := read(write(first)); len(second) != len(first) {
			t.Errorf("%d records became %d", len(first), len(second))
		}
		if len(mask.Text(string(data))) != len(data) || len(mask.Packet(append([]byte("\xff\xff\xff\xffrcon "), data...))) != len(data)+9 {
			t.Error("masking changed the length")
		}
	})
}
