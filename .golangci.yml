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
  enable: [copyloopvar, depguard, errorlint, funlen, gocognit, gocritic, intrange, misspell, nilerr, nolintlint, unconvert, usestdlibvars]
  settings:
    funlen: {lines: 90, statements: 60}
    gocognit: {min-complexity: 35}
    gocritic: {disable-all: true, enabled-checks: [initClause]}
    # A package imports only from the layers below it: see docs/architecture.md.
    depguard:
      rules:
        vulkan:
          files: ["!**/renderer/vk/**", "!$test"]
          deny:
            - {pkg: github.com/vulkan-go/vulkan, desc: only renderer/vk talks to Vulkan}
        devices:
          files: ["!**/internal/app/platform/**", "!$test"]
          deny:
            - {pkg: github.com/go-gl/glfw, desc: only internal/app/platform opens windows}
            - {pkg: github.com/ebitengine/oto, desc: only internal/app/platform opens audio devices}
        host:
          files: ["${base-path}/internal/app/host/**", "${base-path}/internal/app/platform/**", "${base-path}/internal/app/builtin/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/internal/app/bench, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/internal/app/session, desc: it is in a higher layer}
        libraries:
          files: ["${base-path}/game/**", "${base-path}/server/**", "${base-path}/client/**", "${base-path}/protocol/**", "${base-path}/renderer/**", "${base-path}/sim/**", "${base-path}/world/**", "${base-path}/internal/engine/**", "!**/gametest/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/internal/app, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/internal/test, desc: it is for tests}
        rules:
          files: ["${base-path}/game/**", "${base-path}/server/**", "!**/gametest/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/client, desc: the server side never sees the client}
            - {pkg: github.com/q2vk/q2vk/renderer, desc: the server side draws nothing}
        server:
          files: ["${base-path}/server/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/game, desc: the server knows a game only as server.Game}
        client:
          files: ["${base-path}/client/**", "${base-path}/protocol/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/game, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/server, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/renderer/vk, desc: the client only makes scenes}
            - {pkg: github.com/q2vk/q2vk/renderer/soft, desc: the client only makes scenes}
        messages: # these two lay out config strings, so they sit just above protocol
          files: ["**/engine/teams/**", "**/engine/hudinfo/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/game, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/server, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/client, desc: it is in a higher layer}
        protocol:
          files: ["${base-path}/protocol/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/client, desc: it is in a higher layer}
        renderer:
          files: ["${base-path}/renderer/**", "${base-path}/sim/**", "${base-path}/world/**", "${base-path}/internal/engine/**", "!**/engine/teams/**", "!**/engine/hudinfo/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/game, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/server, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/client, desc: it is in a higher layer}
            - {pkg: github.com/q2vk/q2vk/protocol, desc: it is in a higher layer}
        sim:
          files: ["${base-path}/sim/**", "${base-path}/world/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/renderer, desc: it is in a higher layer}
        world:
          files: ["${base-path}/world/**", "!$test"]
          deny:
            - {pkg: github.com/q2vk/q2vk/sim, desc: it is in a higher layer}
        base:
          files: ["${base-path}/asset/**", "${base-path}/console/**", "${base-path}/event/**", "${base-path}/shaders/**", "${base-path}/internal/base/**", "!$test"]
          list-mode: lax
          allow: [github.com/q2vk/q2vk/asset/internal, github.com/q2vk/q2vk/event, github.com/q2vk/q2vk/internal/base]
          deny:
            - {pkg: github.com/q2vk/q2vk, desc: these packages are the lowest layer}
