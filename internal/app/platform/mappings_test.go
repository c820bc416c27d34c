//go:build cgo && !headless

package platform

import (
	"fmt"
	"strings"
	"testing"
)

func TestMappingsAreMadeFitForGLFW(t *testing.T) {
	const guid = "030000005e040000130b000017050000"
	for text, want := range map[string]string{
		"# pads\r\n\r\n " + guid + ",Pad,a:b0, b:b1\r":         guid + ",pad,a:b0,b:b1,\n",
		"0300f1a7" + guid[8:] + ",Pad,a:b0,crc:a7f1,":          guid + ",pad,a:b0,crc:a7f1,\n",
		guid + ",Pad,+leftx:b3,a:b0,dpup:-a1,":                 guid + ",pad,a:b0,dpup:-a1,\n",
		guid + "," + strings.Repeat("long", 300) + ",a:b0,":    guid + ",pad,a:b0,\n",
		"5e048e02000000000000504944564944,Old Windows,a:b0,":   "5e048e02000000000000504944564944,pad,a:b0,\n",
		"xinput,XInput Controller,a:b0,\ndefault,Any,a:b0,\n":  "",
		"\nbad\n" + guid + ",Pad,a:b0\n" + guid[1:] + ",P,a:b": guid + ",pad,a:b0,\n2: not a gamepad mapping",
	} {
		got, err := translateMappings(text)
		if err != nil {
			got += strings.Split(fmt.Sprint(err), ",")[0]
		}
		if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
