package console_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/console"
)

func TestAMacrosTextNeverBecomesACommand(t *testing.T) {
	pieces := rapid.SampledFrom([]string{";", "\n", `"`, " ", "$sc", "$", "run", "else", "/*", "//"})
	rapid.Check(t, func(t *rapid.T) {
		text := "x" + strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "text"), "")
		c, _ := newConsole()
		c.Macro("m", "", func() string { return text })
		c.Command("run", "", func([]string) error {
			t.Fatalf("%q ran a command", text)
			return nil
		})
		_ = c.Execute(`echo $m; if $m == y echo a; if 1 == 2 echo $m; alias a echo $m; a`) // only the effect matters
	})
}

func TestIfNamesWhatIsWrong(t *testing.T) {
	for line, want := range map[string]string{"if 1 ==": "usage", "if a < 1 echo x": "two numbers", "if 1 = 1 echo x": "none of"} {
		c, printed := newConsole()
		if err := c.Execute(line); err == nil || !strings.Contains(err.Error(), want) || printed.Len() > 0 {
			t.Errorf("%s: %v, and it printed %q", line, err, printed)
		}
	}
}

func TestASynonymIsObeyedExceptInASavedConfig(t *testing.T) {
	c, _ := newConsole()
	own := c.Var("own", "1", console.Archive, "")
	c.Synonym("theirs", "1", "", func(v *console.Var) error { return c.Set("own", v.String()) })
	if err := c.ExecuteFile("q2vk.cfg", append(c.Config(), "set theirs 5"...)); err != nil || own.Int() != 1 {
		t.Errorf("a saved config gives %s, %v", own, err)
	}
	if err := c.ExecuteFile("config.cfg", []byte("own 3\nseta theirs 1\ninc theirs\ngl_ztrick 0")); err != nil || own.Int() != 2 {
		t.Errorf("another config gives %s, %v", own, err)
	}
	if config := string(c.Config()); strings.Contains(config, "theirs") || !c.Lookup("gl_ztrick").Unused() {
		t.Errorf("saved:\n%s", config)
	}
}
