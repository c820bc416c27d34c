package protocol

import "github.com/q2vk/q2vk/sim"

// ConfigIndex names one of the strings that a server keeps the same on all its clients.
type ConfigIndex uint16

// The strings with a fixed meaning, as protocol 34 numbers them.
const (
	ConfigLevelName     ConfigIndex = 0 // the title, not the file
	ConfigMusic         ConfigIndex = 1
	ConfigSky           ConfigIndex = 2
	ConfigSkyAxis       ConfigIndex = 3
	ConfigSkyRotate     ConfigIndex = 4
	ConfigStatusBar     ConfigIndex = 5
	ConfigAirAccelerate ConfigIndex = 29
	ConfigMaxPlayers    ConfigIndex = 30
	ConfigMapChecksum   ConfigIndex = 31
	// ConfigMap is model 1, the level's file, such as "maps/demo1.bsp".
	ConfigMap ConfigIndex = firstModel + 1
)

// Where each list starts. Files past protocol 34's 256 follow all its strings.
const (
	firstModel     = 32
	firstSound     = firstModel + classicFiles
	firstImage     = firstSound + classicFiles
	firstLight     = firstImage + classicFiles
	firstItem      = firstLight + MaxLightStyles
	firstPlayer    = firstItem + MaxItems
	firstGeneral   = firstPlayer + MaxPlayers
	classicConfigs = firstGeneral + 512

	moreFiles  = MaxFiles - classicFiles
	moreModels = classicConfigs
	moreSounds = moreModels + moreFiles
	moreImages = moreSounds + moreFiles

	// MaxConfigs is the number of config strings in the wide encoding.
	MaxConfigs = moreImages + moreFiles
)

// ModelConfig holds a model's file name.
func ModelConfig(i sim.ModelIndex) ConfigIndex { return fileConfig(int(i), firstModel, moreModels) }

// SoundConfig holds a sound's name, relative to "sound/".
func SoundConfig(i sim.SoundIndex) ConfigIndex { return fileConfig(int(i), firstSound, moreSounds) }

// ImageConfig holds a picture's name, relative to "pics/" and without extension.
func ImageConfig(i sim.ImageIndex) ConfigIndex { return fileConfig(int(i), firstImage, moreImages) }

// LightConfig holds a light style's pattern, from "a" (dark) to "z".
func LightConfig(style int) ConfigIndex { return ConfigIndex(firstLight + style) }

// ItemConfig holds an item's name.
func ItemConfig(item int) ConfigIndex { return ConfigIndex(firstItem + item) }

// PlayerConfig holds `name\model/skin` of the player with a number from 0, which is
// one less than its entity.
func PlayerConfig(number int) ConfigIndex { return ConfigIndex(firstPlayer + number) }

// GeneralConfig is one of 512 strings that a game may use as it likes.
func GeneralConfig(i int) ConfigIndex { return ConfigIndex(firstGeneral + i) }

func fileConfig(i, first, more int) ConfigIndex {
	switch {
	case i < classicFiles:
		return ConfigIndex(first + i)
	case i < MaxFiles:
		return ConfigIndex(more + i - classicFiles)
	}
	return ConfigIndex(first) // entry 0, which names nothing
}

// ConfigList is one of the lists that config strings form.
type ConfigList uint8

// The lists.
const (
	ListFixed ConfigList = iota
	ListModels
	ListSounds
	ListImages
	ListLights
	ListItems
	ListPlayers
	ListGeneral
)

// Split returns the list that a config string is in, and its place there.
func (c ConfigIndex) Split() (list ConfigList, place int) {
	switch i := int(c); {
	case i < firstModel:
		return ListFixed, i
	case i < firstGeneral:
		return ListModels + ConfigList((i-firstModel)/classicFiles), (i - firstModel) % classicFiles
	case i < classicConfigs:
		return ListGeneral, i - firstGeneral
	case i < MaxConfigs:
		return ListModels + ConfigList((i-moreModels)/moreFiles), classicFiles + (i-moreModels)%moreFiles
	}
	return ListFixed, int(c)
}
