# shellcheck shell=bash
# What the scripts share. It leaves the shell where it was.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
# shellcheck disable=SC2034 # for the scripts that read this file
release=kernelscope-$(sed -n 's/^project(KernelScope VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

# shellcheck disable=SC2034 # for the scripts that read this file
build_packages=(
  build-essential cmake file ninja-build pkg-config
  fonts-inter fonts-jetbrains-mono python3-glad libgl-dev libgl1-mesa-dri libglfw3-dev libimgui-dev
  libfontconfig-dev libmd4c-dev libx11-dev xclip
  libavcodec-dev libavdevice-dev libavformat-dev libavutil-dev libswscale-dev
  libexif-dev libgdcm-dev libheif-dev libisal-dev libjpeg-dev libnifti2-dev libspng-dev libstb-dev libtiff-dev libturbojpeg0-dev
  libcli11-dev libfmt-dev libhwy-dev liblinear-dev libpugixml-dev libtbb-dev libutf8proc-dev libzip-dev zlib1g-dev
  nlohmann-json3-dev
)

# The version is pinned, since pip takes an empty placeholder where the latest one lacks the platform.
# shellcheck disable=SC2034
nvrtc_package=nvidia-cuda-nvrtc==13.0.88

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

install_missing() {
  command -v dpkg-query >/dev/null || fail "this needs Debian's apt. Elsewhere, install the equivalents of: $*"
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# A display of their own keeps the tests' mouse and keys away from the user's desktop.
on_virtual_display() { xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24 -noreset' "$@"; }

# in_root FOLDER SCRIPT runs the script in that root. Its mounts belong to a namespace of their own, and end with it.
in_root() {
  # shellcheck disable=SC2016 # the inner shell expands them
  unshare --mount bash -c 'mount --rbind /dev "$1/dev" && mount --rbind /proc "$1/proc" &&
    exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -ec "$2"' in_root "$1" "$2"
}

has_nvidia_card() {
  local device
  for device in /sys/bus/pci/devices/*; do
    # NVIDIA's vendor number, and the class of display controllers.
    grep -qsx 0x10de "$device/vendor" && grep -qs '^0x03' "$device/class" && return 0
  done
  # WSL and containers show no PCI device.
  nvidia-smi -L 2>/dev/null | grep -q '^GPU'
}

# phase NAME COMMAND... runs the command, and prints how long it took.
phase() {
  local start=$SECONDS
  "${@:2}"
  echo "== $1: $((SECONDS - start)) s" >&2
}

# Builds a preset of CMakePresets.json, whose folder must be $build.
build_preset() {
  phase "Configure ($1)" cmake -S "$root" --preset "$1"
  phase "Build ($1)" cmake --build "$build" --parallel "$(nproc)"
  if [[ -s $build/no-cuda-reason.txt ]] && has_nvidia_card; then
    echo "This machine has an NVIDIA card, but $(<"$build/no-cuda-reason.txt")." >&2
    echo "The CPU variants work. For the GPU, see \"Getting nvcc\" in README.md, and run this again." >&2
  fi
}
