# shellcheck shell=bash
# The toolchain and the layout of the download for Windows.
# shellcheck disable=SC2034,SC2154 # scripts/package and libraries.sh share these variables

triplet=x86_64-w64-mingw32
camera_format=dshow
wheel_platform=win_amd64

set_up_toolchain() {
  install_missing g++-mingw-w64-x86-64-posix librsvg2-bin icoutils zip
  export CC=$triplet-gcc-posix CXX=$triplet-g++-posix
  # GCC does not align the stack for AVX on Windows (its bug 54412), so the assembler has to make up for it.
  export CFLAGS=-Wa,-muse-unaligned-vector-move CXXFLAGS=-Wa,-muse-unaligned-vector-move
  toolchain_version=$($CC -dumpversion)
  cmake_toolchain+=(--toolchain "$recipes/windows.cmake")
  ffmpeg_options=(--target-os=mingw32 --arch=x86_64 --cross-prefix="$triplet-" --enable-w32threads)
  meson_toolchain=(--cross-file "$work/meson.ini")
  cat >"$work/meson.ini" <<END
[binaries]
c = '$CC'
ar = '$triplet-ar'
windres = '$triplet-windres'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
}

program_options=(-DCMAKE_EXE_LINKER_FLAGS=-static)

# pack FOLDER adds what the programs load, and makes the archive.
pack() {
  cp "$prefix"/bin/{av*,swscale*,libdav1d*,libde265*,libexif*,libheif*,liblinear*}.dll "$1/"
  local runtime
  for runtime in libgcc_s_seh-1 libstdc++-6 libwinpthread-1; do cp "$($CXX -print-file-name=$runtime.dll)" "$1/"; done
  "$triplet-strip" "$1"/*.dll
  add_nvrtc "$1/nvrtc" "$1/licences" 'nvrtc*.dll'
  add_licences "$1/licences"
  cp /usr/share/doc/mingw-w64-common/copyright "$1/licences/mingw-w64.txt"
  sed 's/$/\r/' "$recipes/README-windows.txt" >"$1/README.txt"
  rm -f "$dist/$release-windows-x86_64.zip"
  (cd "$1/.." && zip -qr "$dist/$release-windows-x86_64.zip" "$release")
}
