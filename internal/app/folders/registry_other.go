//go:build !windows

package folders

func registeredSteam() []string    { return nil }
func registeredGOGGames() []string { return nil }
