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

# Vet, lint, and check that the shaders are current.
lint:
    scripts/lint

# Run Khronos's validator on some glTF files, or on a sample of exports.
validate-gltf *args:
    scripts/validate-gltf "$@"

# Benchmark the render paths.
bench *args:
    scripts/play bench "$@"

# Compile the GLSL to the SPIR-V that is committed.
shaders:
    bash -c 'source scripts/setup.sh && need shaders && go generate ./shaders'

# Make the archives and the .deb in dist/.
dist *args:
    scripts/dist "$@"
