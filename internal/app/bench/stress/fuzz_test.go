package stress

import "testing"

func FuzzParse(f *testing.F) {
	for _, text := range []string{"lights", "Geometry:1.5m", "particles:50_000", "models:nan"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spec, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(spec.String()); spec.Size < 1 || spec.Size > spec.Limit || err != nil || again.Size != spec.Size {
			t.Fatalf("%q is %v, which is %v, %v", text, spec, again, err)
		}
	})
}
