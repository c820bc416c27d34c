package folders

import "golang.org/x/sys/windows/registry"

func registeredSteam() []string {
	return registryValue(registry.CURRENT_USER, `Software\Valve\Steam`, "SteamPath")
}

// registeredGOGGames returns the folder of every game that GOG has installed.
func registeredGOGGames() []string {
	const games = `SOFTWARE\WOW6432Node\GOG.com\Games`
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, games, registry.ENUMERATE_SUB_KEYS)
	if err != nil {
		return nil
	}
	defer func() { _ = key.Close() }()
	ids, _ := key.ReadSubKeyNames(-1) // those that could be read will do
	var dirs []string
	for _, id := range ids {
		dirs = append(dirs, registryValue(registry.LOCAL_MACHINE, games+`\`+id, "path")...)
	}
	return dirs
}

func registryValue(root registry.Key, path, name string) []string {
	key, err := registry.OpenKey(root, path, registry.QUERY_VALUE)
	if err != nil {
		return nil
	}
	defer func() { _ = key.Close() }()
	value, _, err := key.GetStringValue(name)
	if err != nil {
		return nil
	}
	return []string{value}
}
