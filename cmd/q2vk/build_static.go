//go:build !cgo

package main

const buildName = "static"
