//go:build !windows

package main

import (
	"context"
	"time"
)

// Only Windows ties a console window to a program.

func arrangeConsole(ctx context.Context, _ []string) context.Context { return ctx }

func alert(string, time.Duration) {}
