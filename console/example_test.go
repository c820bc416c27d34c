package console_test

import (
	"fmt"
	"os"

	"github.com/q2vk/q2vk/console"
)

func Example() {
	c := console.New(os.Stdout)
	fov := c.Var("fov", "90", console.Archive, "The width of the view, in degrees.")
	c.Command("shoot", "Fire the weapon.", func([]string) error {
		c.Printf("bang at %g degrees\n", fov.Float())
		return nil
	})

	c.Append(`alias snipe "fov 30; wait; shoot; reset fov"; snipe`)
	c.Run()
	fmt.Println("first frame: fov is", fov)
	c.Run()
	fmt.Println("second frame: fov is", fov)
	// Output:
	// first frame: fov is 30
	// bang at 30 degrees
	// second frame: fov is 90
}
