version: "2"

run:
  timeout: 20m

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/q2vk/q2vk]

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, funlen, gocognit, intrange, misspell, nilerr, nolintlint, unconvert, usestdlibvars]
  settings:
    funlen: {lines: 90, statements: 60}
    gocognit: {min-complexity: 35}
    # A package imports only from the floors below it: see docs/architecture.md.
    depguard:
      rules:
        vulkan:
          files: ["!**/renderer/vk/**", "!$test"]
          deny:
            - {pkg: github.com/vulkan-go/vulkan, desc: only renderer/vk talks to Vulkan}
        devices:
          files: ["!**/internal/platform/**", "!$test"]
          deny:
            - {pkg: github.com/go-gl/glfw, desc: only internal/platform opens windows}
            - {pkg: github.com/ebitengine/oto, desc: only internal/platform opens audio devices}
        host:
          files: ["**/internal/host/**", "**/internal/platform/**", "**/internal/builtin/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/internal/bench, desc: bench is on a higher floor}
        rules:
          files: ["${base-path}/game/**", "${base-path}/server/**", "!**/gametest/**", "!$test"]
          list-mode: lax
          allow: [github.com/q2vk/q2vk/internal/atomicfile, github.com/q2vk/q2vk/internal/classes, github.com/q2vk/q2vk/internal/collide, github.com/q2vk/q2vk/internal/cvar] # they import nothing above sim
          deny:
            - {pkg: github.com/q2vk/q2vk/internal, desc: internal is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/client, desc: the server side never sees the client}
            - {pkg: github.com/q2vk/q2vk/renderer, desc: the server side draws nothing}
        server:
          files: ["${base-path}/server/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/game, desc: the server knows a game only as server.Game}
        client:
          files: ["${base-path}/client/**", "${base-path}/protocol/**", "!$test"]
          list-mode: lax
          allow: [github.com/q2vk/q2vk/internal/atomicfile, github.com/q2vk/q2vk/internal/collide, github.com/q2vk/q2vk/internal/crc16, github.com/q2vk/q2vk/internal/cvar, github.com/q2vk/q2vk/internal/match, github.com/q2vk/q2vk/internal/renderpath]
          deny:
            - {pkg: github.com/q2vk/q2vk/internal, desc: internal is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/game, desc: game is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/server, desc: server is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/renderer/vk, desc: the client only makes scenes}
        protocol:
          files: ["${base-path}/protocol/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/client, desc: client is on a higher floor}
        renderer:
          files: ["${base-path}/renderer/**", "${base-path}/sim/**", "${base-path}/world/**", "!$test"]
          list-mode: lax
          allow: [github.com/q2vk/q2vk/internal/classes, github.com/q2vk/q2vk/internal/clock, github.com/q2vk/q2vk/internal/crc16, github.com/q2vk/q2vk/internal/renderpath, github.com/q2vk/q2vk/internal/text]
          deny:
            - {pkg: github.com/q2vk/q2vk/internal, desc: internal is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/game, desc: game is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/server, desc: server is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/client, desc: client is on a higher floor}
            - {pkg: github.com/q2vk/q2vk/protocol, desc: protocol is on a higher floor}
        sim:
          files: ["${base-path}/sim/**", "${base-path}/world/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/renderer, desc: renderer is on a higher floor}
        world:
          files: ["${base-path}/world/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/sim, desc: sim is on a higher floor}
        ground:
          files: ["${base-path}/asset/**", "${base-path}/console/**", "${base-path}/event/**", "${base-path}/shaders/**", "!$test"]
          list-mode: lax
          allow: [github.com/q2vk/q2vk/asset/internal, github.com/q2vk/q2vk/event, github.com/q2vk/q2vk/internal/text]
          deny:
            - {pkg: github.com/q2vk/q2vk, desc: these packages are the ground floor}
