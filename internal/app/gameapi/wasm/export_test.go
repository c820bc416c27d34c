package wasm

var GuardLoops = guardLoops
