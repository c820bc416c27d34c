set positional-arguments

# List the recipes.
default:
    @just --list

# Build q2vk and play.
play *args:
    scripts/play "$@"

# Run the tests; set Q2VK_TESTDATA for those that need outside data.
test *args:
    scripts/test "$@"

# Run the drawing and window tests on a current Mesa and validation layer; needs micromamba.
test-mesa *args:
    scripts/test-mesa "$@"

# Make the Windows release, and test it under Wine.
test-windows *args:
    scripts/test-windows "$@"

# Damage files of Q2VK_TESTDATA, and check that each works or is refused by name.
mutate count="10000" first="0":
    test -n "${Q2VK_TESTDATA:-}" || { echo "Set Q2VK_TESTDATA to the data folder." >&2; exit 1; }
    scripts/test ./internal/test/mutation -v -timeout 0 -run Damaged -mutations "$1" -first "$2"

# Run each fuzz target, or those that match a pattern, for a time such as 2m.
fuzz duration pattern=".":
    scripts/fuzz "$@"

# Look for leaks in a simulated day of 16 bots, and in 200 levels that are loaded and drawn.
soak length="24h" loads="200":
    scripts/test ./internal/test/soak -v -timeout 0 -run BusyServer -simulate "$1" -tick 40
    scripts/test ./renderer/vk -v -timeout 0 -run LevelLoads -loads "$2"

# Add new Go names, flags, JSON keys and console names to those that must last.
promise:
    scripts/test ./cmd/q2vk -run PromisedNames -promise

# Vet, lint, and check that the shaders are current.
lint:
    scripts/lint

# Run Khronos's validator on some glTF files, or on a sample of exports.
validate-gltf *args:
    scripts/validate-gltf "$@"

# Benchmark the render paths.
bench *args:
    scripts/play bench "$@"

# Draw the benchmark suite's reference pictures again; needs micromamba.
references *args:
    scripts/test-mesa ./internal/app/bench/suite -run References -update "$@"

# Compile the GLSL to the SPIR-V that is committed.
shaders:
    bash -c 'source scripts/setup.sh && need shaders && go generate ./shaders'

# Make the archives and the .deb in dist/.
dist *args:
    scripts/dist "$@"
