# shellcheck shell=bash
# The toolchain and the layout of the download for Linux.
# shellcheck disable=SC2034,SC2154 # scripts/package and libraries.sh share these variables

triplet=x86_64-conda-linux-gnu
camera_format=v4l2
wheel_platform=manylinux2010_x86_64
# The sysroot's version is that of the oldest glibc on which the download runs.
toolchain_version="gxx_linux-64=14 sysroot_linux-64=2.28 cuda-nvcc-impl=13.0 cuda-cudart-static=13.0"

set_up_toolchain() {
  local toolchain=$work/toolchain header
  install_missing patchelf libfontconfig-dev libgl-dev libx{cursor,i,inerama,randr}-dev xz-utils
  if [[ $(cat "$toolchain/version" 2>/dev/null) != "$toolchain_version" ]]; then
    command -v micromamba >/dev/null || fail "the compiler for old systems comes from conda-forge; install micromamba"
    # shellcheck disable=SC2086 # it is a list
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$toolchain" $toolchain_version
    echo "$toolchain_version" >"$toolchain/version"
  fi
  export CC=$toolchain/bin/$triplet-gcc CXX=$toolchain/bin/$triplet-g++ CUDACXX=$toolchain/bin/nvcc
  export CUDAHOSTCXX=$CXX
  # A libstdc++ in the download would be the one that the graphics driver gets, and may be too old for it.
  export LDFLAGS="-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL -Wl,--as-needed -Wl,-rpath-link,$prefix/lib"
  ffmpeg_options=()
  meson_toolchain=()

  # The user's system has these libraries, which are loaded at run time.
  mkdir -p "$prefix/include"
  for header in X11 GL KHR fontconfig; do cp -r "/usr/include/$header" "$prefix/include/"; done
  cmake_toolchain+=(-DCMAKE_FIND_ROOT_PATH="$prefix;$toolchain/$triplet/sysroot" -DX11_X11_LIB=X11)
}

# Native code for each generation of PC and data-centre GPUs, from GTX 16 to RTX 50, and PTX for later ones.
program_options=("-DCMAKE_CUDA_ARCHITECTURES=75-real;80-real;86-real;89-real;90-real;100-real;120")

# pack FOLDER adds what the programs load, and makes the archive.
pack() {
  local library
  mkdir -p "$1/lib"
  for library in "$prefix"/lib/lib{av*,swscale,dav1d,de265,exif,heif,linear}.so; do
    "${CC%gcc}strip" --strip-unneeded "$library" -o "$1/lib/$(patchelf --print-soname "$library")"
  done
  # An RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH, where a user may have other builds of these libraries.
  # shellcheck disable=SC2016 # the loader expands it
  patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$1"/bin/* "$1"/lib/*.so*
  add_nvrtc "$1/lib/kernelscope/nvrtc" "$1/share/doc/kernelscope/licences" 'libnvrtc*.so.*'
  add_licences "$1/share/doc/kernelscope/licences"
  ln -s bin/kernelscope "$1/kernelscope"
  cp "$recipes/README-linux.txt" "$1/README.txt"
  XZ_OPT='-T0 --x86 --lzma2=preset=5' tar -caf "$dist/$release-linux-x86_64.tar.xz" --owner=0 --group=0 -C "$1/.." "$release"
}
