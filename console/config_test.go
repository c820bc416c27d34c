package console_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/q2vk/q2vk/console"
)

const cleanConfig = `set name "Zoë Ranger"
// my settings
fov 110 // wide
seta gl_modulate "2"
alias zoom "fov 30; wait"
set sensitivity 4.5
`

func playerConsole() *console.Console {
	c := console.New(nil)
	c.Var("name", "Player", console.Archive, "")
	c.Var("fov", "90", console.Archive, "")
	c.Var("sensitivity", "3", console.Archive, "")
	c.Var("timedemo", "0", 0, "")
	return c
}

func configVariants(t testing.TB) map[string][]byte {
	encode := func(as encoding.Encoding) []byte {
		content, err := as.NewEncoder().Bytes([]byte(strings.ReplaceAll(cleanConfig, "\n", "\r\n")))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	replace := func(pairs ...string) []byte { return []byte(strings.NewReplacer(pairs...).Replace(cleanConfig)) }
	return map[string][]byte{
		"CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"), "byte-order mark": []byte("\uFEFF" + cleanConfig),
		"tabs": replace("set ", "\tset\t\t", "fov 110", "fov\t110"), "no-break spaces": replace("set ", "set\u00a0"),
		"upper case":      replace("set ", "SET ", "seta", "SETA", "fov 110", "FOV 110", "alias zoom", "Alias ZOOM"),
		"hash comment":    replace("// my settings", " # 設定; fov 1"),
		"no last newline": []byte(strings.TrimSpace(cleanConfig)), "DOS end of file": []byte(cleanConfig + "\x1a"),
		"curly quotes": replace(`"Zoë Ranger"`, "“Zoë Ranger”"), "Latin-1": encode(charmap.ISO8859_1),
		"UTF-16LE": encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), "UTF-16BE": encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16LE, no mark": encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-16BE, no mark": encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"UTF-32":            encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
	}
}

func TestConfigReadsTheSameHoweverItWasSaved(t *testing.T) {
	const want = `alias zoom "fov 30; wait"
set fov "110"
set gl_modulate "2"
set name "Zoë Ranger"
set sensitivity "4.5"
`
	for name, content := range configVariants(t) {
		c := playerConsole()
		if err := c.ExecuteFile("config.cfg", content); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, got, _ := strings.Cut(string(c.Config()), "\n"); got != want {
			t.Errorf("%s gave:\n%s", name, got)
		}
	}
}

func TestBadLinesAreNamedAndTheRestApplied(t *testing.T) {
	c := playerConsole()
	withFiles(c, map[string]string{"more.cfg": "\r\nset\r\nname Ranger"})
	err := c.ExecuteFile("autoexec.cfg", []byte("fov 100\nfrobnicate\nexec more\nexec absent.cfg\nsensitivity 7"))
	const want = `autoexec.cfg:2: unknown command "frobnicate"
more.cfg:2: usage: set NAME VALUE
autoexec.cfg:4: exec: absent.cfg: file does not exist`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v", err)
	}
	if c.Lookup("fov").Int() != 100 || c.Lookup("sensitivity").Int() != 7 || c.Lookup("name").String() != "Ranger" {
		t.Errorf("applied:\n%s", c.Config())
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for cause, content := range map[string][]byte{
		"not a text file": []byte("IBSP&\x00\x00\x00\xa0"), "limit": bytes.Repeat([]byte{' '}, console.MaxFileSize+1),
	} {
		if err := playerConsole().ExecuteFile("x.cfg", content); err == nil || !strings.Contains(err.Error(), "x.cfg: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestConfigHoldsOnlyChoices(t *testing.T) {
	c := playerConsole()
	c.Keep(func() []string { return []string{"bind w +forward"} })
	execute(t, c, "set scratch 1; timedemo 1")
	if c.Changes(console.Archive) != 0 {
		t.Error("passing settings call for a save")
	}
	execute(t, c, "seta timedemo 2; fov 100; fov 90")
	if c.Changes(console.Archive) == 0 {
		t.Error("lasting settings call for no save")
	}
	if _, got, _ := strings.Cut(string(c.Config()), "\n"); got != "bind w +forward\nseta timedemo \"2\"\n" {
		t.Errorf("saved:\n%s", got)
	}
}

// FuzzConfig checks that whatever a file does, saving and loading that changes nothing more.
func FuzzConfig(f *testing.F) {
	for _, content := range configVariants(f) {
		f.Add(content)
	}
	f.Add([]byte(`alias a "a;a"` + "\na\nset \"a b\" c\nset x $x$x ${\ntoggle x \"\nreset x;inc fov 1e38"))
	f.Fuzz(func(t *testing.T, content []byte) {
		first, second := playerConsole(), playerConsole()
		_ = first.ExecuteFile("fuzz.cfg", content) // most lines are bad
		saved := first.Config()
		if err := second.ExecuteFile("saved.cfg", saved); err != nil || !bytes.Equal(second.Config(), saved) {
			t.Errorf("%v\nsaved:\n%s\nloaded:\n%s", err, saved, second.Config())
		}
	})
}

func TestASavedSettingOutlastsItsLateDeclaration(t *testing.T) {
	var saved []byte
	for run, typed := range []string{"seta g_limit 5", "", ""} {
		c := playerConsole()
		if err := c.ExecuteFile("q2vk.cfg", saved); err != nil {
			t.Fatal(err)
		}
		if err := c.ExecuteFile("autoexec.cfg", []byte("set g_passing 1")); err != nil {
			t.Fatal(err)
		}
		limit := c.Var("g_limit", "0", 0, "") // as a mod's code does when a level starts
		c.Var("g_passing", "0", 0, "")
		execute(t, c, typed)
		saved = c.Config()
		if limit.Int() != 5 || bytes.Contains(saved, []byte("g_passing")) {
			t.Fatalf("in run %d the limit is %s, and it saves:\n%s", run+1, limit, saved)
		}
	}
}
