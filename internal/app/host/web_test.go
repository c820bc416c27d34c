package host_test

import (
	"io"
	"net/http"
	"testing"
	"testing/fstest"
)

func TestTheFilePortRefusesWhomTheGameRefuses(t *testing.T) {
	files := levelFiles(0, 0)
	files["sound/long.wav"] = &fstest.MapFile{Data: make([]byte, 24<<20)} // more than the sockets hold
	v := newVisit(t, files, "sv_http 1; sv_max_download_size 100000000")
	transport := new(http.Transport)
	defer transport.CloseIdleConnections()
	run := func(command string) {
		if err := v.server.Console.Execute(command); err != nil {
			t.Fatal(err)
		}
		if _, err := v.network.Follow(); err != nil {
			t.Fatal(err)
		}
	}
	// arrives runs a command once the transfer has begun.
	arrives := func(name, meanwhile string) bool {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+v.address+"/baseq2/"+name, nil)
		response, err := transport.RoundTrip(request)
		if err != nil {
			return false
		}
		defer func() { _ = response.Body.Close() }()
		run(meanwhile)
		_, err = io.Copy(io.Discard, response.Body)
		return err == nil && response.StatusCode == http.StatusOK
	}
	for _, step := range []struct {
		command string
		served  bool
	}{
		{"ban 192.0.2.1", true}, {"ban 127.0.0.1", false}, {"unban 127.0.0.1", true},
		{"addban 127.0.0.0/8", false}, {"delban 127.0.0.0/8", true},
		{"filterban 0", false}, {"sv addip 127.0.0.1", true},
	} {
		run(step.command)
		if arrives("maps/hall.bsp", "") != step.served {
			t.Errorf("after %q, served is not %v", step.command, step.served)
		}
	}
	if !arrives("sound/long.wav", "") || arrives("sound/long.wav", "ban 127.0.0.1") {
		t.Error("a long file is not served, or a ban does not end its transfer")
	}
}
