package console_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/console"
)

func newConsole() (*console.Console, *strings.Builder) {
	printed := new(strings.Builder)
	return console.New(printed), printed
}

func execute(t *testing.T, c *console.Console, text string) {
	t.Helper()
	if err := c.Execute(text); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
}

func withFiles(c *console.Console, files map[string]string) {
	c.ReadFilesWith(func(name string) ([]byte, error) {
		if content, ok := files[name]; ok {
			return []byte(content), nil
		}
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	})
}

func TestScripts(t *testing.T) {
	for script, want := range map[string]string{
		`echo a;ECHO b` + "\necho c":                                                   "a\nb\nc\n",
		`echo "a; b // c"   d // e; echo f`:                                            "a; b // c d\n",
		`echo "not closed; echo b`:                                                     "not closed; echo b\n",
		`echo x://y;echo z//w`:                                                         "x://y\nz\n",
		`alias a "echo 1; b; echo 3"; alias b echo 2; A; echo 4`:                       "1\n2\n3\n4\n",
		`alias +zoom echo in; +zoom 119 5000`:                                          "in\n",
		`set n "x y"; echo $n "$n" $ $none ${n}`:                                       "x y $n $ x y\n",
		`set n "a; echo b"; set m "$n"; echo $n; echo $m`:                              "a; echo b\n$n\n",
		`set n 0; toggle n; echo $n; toggle n; echo $n`:                                "1\n0\n",
		`set n z; toggle n a b; echo $n; toggle n a b; echo $n`:                        "a\nb\n",
		`set n 3; dec n; dec n 0.5; echo $n`:                                           "1.5\n",
		`set a x; set x 7; echo ${a}_${x} $a$y p$a ${$a} $$ Ke$ha`:                     "x_7 xy px 7 $ Ke$ha\n",
		`alias f "echo $0 $2 ${2-} ${1-2} $@ $9"; f a b c`:                             "f b b c a b a b c\n",
		`alias f echo a $sc echo b; f`:                                                 "a\nb\n",
		`set n 10; if $n > 9 echo a else echo b; if $n == 10.0 then "echo c; echo $n"`: "a\nc\n10\n",
		`if $none == "" echo a; if A eq a echo b; if A == a echo c ELSE "echo d"`:      "a\nb\nd\n",
		`alias f "if $1 isini V_RAIL echo $2 else echo no"; f rail yes; f bfg yes`:     "yes\nno\n",
		`set n "a; echo b"; if 1 == 1 echo $n`:                                         "a; echo b\n",
		`alias dec "echo mine"; dec; set if 1; if 2; echo $if`:                         "mine\n2\n",
		`set n 0.5; inc n; inc n -0.25; echo $n`:                                       "1.25\n",
		`exec one; echo c`:                                                             "a\nb\nc\n",
	} {
		c, printed := newConsole()
		withFiles(c, map[string]string{"one.cfg": "echo a\nexec two.cfg", "two.cfg": "echo b"})
		execute(t, c, script)
		if printed.String() != want {
			t.Errorf("%s\nprinted %q, want %q", script, printed, want)
		}
	}
}

func TestWaitCountsFrames(t *testing.T) {
	c, printed := newConsole()
	c.Append("echo a; wait; echo b; wait 2; echo c")
	c.Append("echo d")
	for range 4 {
		c.Run()
		printed.WriteString("|")
	}
	if want := "a\n|b\n||c\nd\n|"; printed.String() != want {
		t.Errorf("printed %q, want %q", printed, want)
	}
}

func TestExecuteRunsAheadOfWhatWaits(t *testing.T) {
	c, printed := newConsole()
	c.Command("nested", "", func([]string) error { return c.Execute("echo inner") })
	c.Append("echo appended")
	execute(t, c, "nested; echo outer; wait; echo late")
	c.Run()
	if want := "inner\nouter\nlate\nappended\n"; printed.String() != want {
		t.Errorf("printed %q, want %q", printed, want)
	}
}

func TestAliasThatWaitsMayLoopForEver(t *testing.T) {
	c, printed := newConsole()
	c.Append(`set n 0; alias loop "inc n; wait; loop"; loop`)
	for range 3 * console.MaxDepth {
		c.Run()
	}
	if n := c.Lookup("n").Int(); n != 3*console.MaxDepth || printed.Len() > 0 {
		t.Errorf("looped %d times and printed %q", n, printed)
	}
}

func TestRunawayScriptsStop(t *testing.T) {
	doubling := "alias a0 echo;"
	for i := range 40 {
		doubling += fmt.Sprintf(`alias a%d "a%d;a%d";`, i+1, i, i)
	}
	for _, script := range []string{
		"alias a a; a", `alias a "a;a;a"; a`, "exec self.cfg", "again", doubling + "a40",
		`set x 12345678; alias a "set x $x $x; a"; a`, "echo " + strings.Repeat("x", console.MaxLine),
	} {
		c := console.New(nil)
		withFiles(c, map[string]string{"self.cfg": "exec self.cfg\nexec self.cfg"})
		c.Command("again", "", func([]string) error { return c.Execute("again") })
		if err := c.Execute(script); err == nil || !strings.Contains(err.Error(), "limit of") {
			t.Errorf("%.40s: got %.200v, want an error that names a limit", script, err)
		}
		execute(t, c, "alias fine echo; fine")
	}
}

func TestUnknownLinesAreForwarded(t *testing.T) {
	c, _ := newConsole()
	var forwarded []string
	c.Forward(func(words []string) bool {
		forwarded = words
		return words[0] == "say"
	})
	execute(t, c, `say "hello there"`)
	if !slices.Equal(forwarded, []string{"say", "hello there"}) {
		t.Errorf("forwarded %q", forwarded)
	}
	if err := c.Execute("frobnicate"); !errors.Is(err, console.ErrUnknownCommand) {
		t.Errorf("got %v", err)
	}
}

func TestQuotedTextStaysText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`"`, ";", "\n", "\r", "$n", "//", ":", " ", "\x00", "\xff", "é", "echo", "\\"})
	text := rapid.Map(rapid.SliceOf(pieces), func(parts []string) string { return strings.Join(parts, "") })
	harmless := strings.NewReplacer(`"`, "'", "\n", " ", "\r", " ", "\x00", " ")
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(text, 0, 4).Draw(t, "words")
		c, printed := newConsole()
		var got []string
		c.Command("take", "", func(args []string) error {
			got = args
			return nil
		})
		if err := c.Call(append([]string{"take"}, words...)...); err != nil || !slices.Equal(got, words) {
			t.Fatalf("Call gave %q, %v", got, err)
		}
		err := c.Execute("set n 1; take " + console.Join(words...))
		for i := range words {
			words[i] = harmless.Replace(words[i])
		}
		if err != nil || !slices.Equal(got, words) || printed.Len() > 0 {
			t.Fatalf("Execute gave %q, %v, and printed %q", got, err, printed)
		}
	})
}

func TestBlockComments(t *testing.T) {
	for script, want := range map[string]string{
		"/*\r\necho a\r\n*/\r\necho b":            "b\n",
		`echo a /* ; echo " */ b; /**/ echo c`:    "a b\nc\n",
		`echo "/*" maps/*.bsp; echo "*/"`:         "/* maps/*.bsp\n*/\n",
		"echo a // /*\necho x://b /* // */ c":     "a\nx://b c\n",
		"/*\n*/\nnone":                            `a.cfg:3: unknown command "none"`,
		"echo a\n/* open\necho b\nset password c": "a\na.cfg:2: no */ closes this comment, so nothing after it has run",
	} {
		c, printed := newConsole()
		if err := c.ExecuteFile("a.cfg", []byte(script)); err != nil {
			printed.WriteString(err.Error())
		}
		if printed.String() != want {
			t.Errorf("%q gave %q, want %q", script, printed, want)
		}
	}
}

func TestLettersLateInAFileAreRead(t *testing.T) {
	padding := strings.Repeat("x", 2000)
	for written, want := range map[string]string{"Zoë": "Zoë", "Zo\xeb": "Zoë", "Иван": "Иван"} {
		if got, err := console.Decode([]byte("// caf\xe9\n" + padding + written)); err != nil || got != "// café\n"+padding+want {
			t.Errorf("%q reads as %q, %v", written, strings.Replace(got, padding, "", 1), err)
		}
	}
}
