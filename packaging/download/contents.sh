# shellcheck shell=bash
# What both downloads hold beside the programs, and what lies beside them.
# shellcheck disable=SC2154 # scripts/package sets the folders

# add_nvrtc FOLDER LICENCES PATTERN. The files that end in .alt hold a second compiler, for other GPUs.
add_nvrtc() {
  local wheel=$work/$nvrtc_package
  if [[ ! -d $wheel ]]; then
    /usr/bin/python3 -m venv "$work/pip"
    "$work/pip/bin/pip" install --quiet --no-deps --only-binary :all: --platform "$wheel_platform" --target "$wheel" "$nvrtc_package"
  fi
  mkdir -p "$1"
  find "$wheel" -name "$3" ! -name '*.alt.*' -exec cp -t "$1" {} +
  cp "$(find "$wheel" -name License.txt)" "$2/nvidia-cuda.txt"
}

# Debian's licence files name the usual licences, whose texts lie apart.
add_licences() {
  cp "$prefix"/licences/* "$1/"
  cp -rL /usr/share/common-licenses "$1/"
  cp /usr/share/doc/libgcc-s1/copyright "$1/gcc-runtime.txt"
  local package pin
  while read -r package pin; do
    echo "$package $(<"$sources/$package-$pin/version")"
  done < <(pins) >"$1/versions.txt"
}

# The LGPL calls for the libraries' sources and for the scripts that built them.
collect_sources() {
  local package pin folder=$dist/$release-sources
  rm -rf "$folder"
  mkdir "$folder"
  while read -r package pin; do cp "$sources/$package-$pin"/*_* "$folder/"; done < <(pins)
  tar -caf "$folder/build-scripts.tar.gz" --owner=0 --group=0 -C "$root" LICENSE packaging/download CMakeLists.txt scripts/common.sh scripts/package
}
