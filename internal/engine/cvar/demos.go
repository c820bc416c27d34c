package cvar

// AutoRecord records each match.
const AutoRecord = "cl_autorecord"
