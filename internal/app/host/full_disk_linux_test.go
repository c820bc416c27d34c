package host

import (
	"syscall"
	"testing"
)

func TestADamagedConfigOutlivesAFullDisk(t *testing.T) {
	const damaged = "set fov 100\nfrobnicate 9\n"
	layout := newHome(t, map[string]string{"q2vk.cfg": damaged})
	v := arrive(t, layout)
	execute(t, v.Host, "hand 2")

	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) != nil || syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: limit.Max}) != nil {
		t.Fatal("cannot limit the size of files")
	}
	v.profile.SaveChanges()
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if got := readFile(t, layout.Home.ConfigFile()); got != damaged || len(v.warnings) != 2 {
		t.Errorf("the config holds %q, with warnings %q", got, v.warnings)
	}
	_ = v.profile.Close() // there is room again
	arrive(t, layout).expect(t, "set fov 100", "set hand 2")
}
