//go:build !(cgo && (linux || windows) && (amd64 || arm64))

package native

import (
	"errors"

	"github.com/q2vk/q2vk/internal/app/gameapi"
)

const supported = false

func load(string, gameapi.Host) (gameapi.Code, error) { return nil, errors.ErrUnsupported }
