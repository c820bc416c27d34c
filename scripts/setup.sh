# Sourced by the other scripts. Moves to the repository's root and defines `need`.
# shellcheck shell=bash

set -euo pipefail
# shellcheck disable=SC2034 # for the scripts that source this one
started_in=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH="$PWD/.tools/bin:$PATH:/usr/local/go/bin"

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }

command -v go >/dev/null || fail "Go is not installed. q2vk needs Go $(sed -n 's/^go //p' go.mod) or later."

# Debian's and Ubuntu's packages, by what they are for.
packages_for() {
	case $1 in
	build) echo gcc libc6-dev pkgconf ca-certificates libasound2-dev libgl-dev libx11-dev libxcursor-dev \
		libxext-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev ;;
	run) echo libvulkan1 mesa-vulkan-drivers ;;
	test) echo vulkan-validationlayers libvulkan-dev xvfb openbox xdotool qstat x11-utils pulseaudio libasound2-plugins ;;
	shaders) echo glslang-tools spirv-tools ;;
	mods) echo clang lld wasi-libc libclang-rt-dev-wasm32 binaryen ;;
	windows) echo gcc-mingw-w64-x86-64-win32 librsvg2-bin icoutils zip ;;
	wine) echo wine wine64 fonts-wine unzip x11-utils ;;
	*) echo "$1" ;;
	esac
}

as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif command -v sudo >/dev/null; then
		sudo "$@"
	else
		fail "This needs root, and sudo is not installed. As root, run: $*"
	fi
}

# need GROUP|PACKAGE...: installs what is missing, or, without apt, lists it.
need() {
	local wanted=() missing=() name
	for name; do
		# shellcheck disable=SC2207 # package names hold no spaces
		wanted+=($(packages_for "$name"))
	done
	if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
		say "If this fails, install your system's equivalents of these Debian packages: ${wanted[*]}"
		return
	fi
	for name in "${wanted[@]}"; do
		[[ $(dpkg-query -W -f='${db:Status-Abbrev}' "$name" 2>/dev/null) == *[ih]i* ]] || missing+=("$name")
	done
	[ ${#missing[@]} -gt 0 ] || return 0
	say "Installing with apt-get: ${missing[*]}"
	as_root apt-get update -qq >&2 || say "Some package lists could not be updated; trying with those at hand."
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
		-o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}
