// Package realmods is tests and benchmarks of other people's mods, none of which is in the
// repository. Q2VK_MODS names a folder with a folder for each: see docs/mods.md.
package realmods
