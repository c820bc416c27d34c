//go:build cgo && headless

package main

const buildName = "headless"
