# shellcheck shell=bash
# Builds the libraries of sources.txt into $prefix, by the same recipes for each system.
# Those under the LGPL are shared libraries, so that a user can replace them. So is LIBLINEAR, which is loaded on demand.
# shellcheck disable=SC2154 # scripts/package and the system's own file set the folders and the toolchain

# Each recipe runs in the unpacked source. `with_cmake FOLDER OPTION=VALUE...` builds a static library unless told otherwise.
with_cmake() {
  local options=("${@:2}")
  cmake -S "$1" -B objects -G Ninja -Wno-dev "${cmake_toolchain[@]}" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR:STRING=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_{C,CXX}_STANDARD_INCLUDE_DIRECTORIES="$prefix/include" \
    "${options[@]/#/-D}"
  cmake --build objects --parallel "$(nproc)"
  cmake --install objects
}

as_small_library() { with_cmake "$recipes/small_libraries" LIBRARY="$1" SOURCE="$PWD"; }

build_zlib() { as_small_library zlib; }
build_libstb() { as_small_library stb; }
build_imgui() { as_small_library imgui; }
build_liblinear() { as_small_library linear; }

build_libdeflate() { with_cmake . LIBDEFLATE_BUILD_{SHARED_LIB,GZIP}=OFF; }
build_libzstd() { with_cmake build/cmake ZSTD_{BUILD_{SHARED,PROGRAMS,DICTBUILDER},{LEGACY,MULTITHREAD}_SUPPORT}=OFF; }
build_xz-utils() { with_cmake . XZ_{NLS,DOC,TOOL_{XZ,XZDEC,LZMADEC,LZMAINFO}}=OFF XZ_THREADS=no; }
build_libjpeg-turbo() { with_cmake . ENABLE_SHARED=OFF REQUIRE_SIMD=ON; }
build_libwebp() { with_cmake . WEBP_{USE_THREAD,BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}}=OFF; }
build_nifticlib() { with_cmake . {NIFTI_BUILD_APPLICATIONS,NIFTI_BUILD_TESTING,USE_NIFTICDF_CODE}=OFF NIFTI_INSTALL_NO_DOCS=ON; }
build_charls() { with_cmake . CHARLS_BUILD_{TESTS,FUZZ_TEST,SAMPLES}=OFF; }
build_openjpeg2() { with_cmake . BUILD_CODEC=OFF; }
build_libde265() { with_cmake . BUILD_SHARED_LIBS=ON ENABLE_{SDL,DECODER}=OFF; }
build_libzip() { with_cmake . BUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF ENABLE_{GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF; }
build_pugixml() { with_cmake .; }
build_utf8proc() { with_cmake .; }
build_nlohmann-json3() { with_cmake . JSON_BuildTests=OFF; }
build_cli11() { with_cmake . CLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF; }
build_fmtlib() { with_cmake . FMT_{DOC,TEST}=OFF; }
build_highway() { with_cmake . HWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF; }
build_md4c() { with_cmake . BUILD_MD2HTML_EXECUTABLE=OFF; }
build_glfw3() { with_cmake . GLFW_BUILD_{EXAMPLES,TESTS,DOCS,WAYLAND}=OFF; }
build_googletest() { with_cmake . CMAKE_CXX_FLAGS_RELEASE=-O0; }

build_onetbb() {
  # MinGW's GCC 12 crashes on the first flag, and would need a further library for the others.
  [[ $system != windows ]] || sed -i 's/-fstack-clash-protection//; s/-fstack-protector-strong//; s/-D_FORTIFY_SOURCE=2//' cmake/compilers/GNU.cmake
  with_cmake . TBB_{TEST,STRICT,ENABLE_IPO}=OFF TBBMALLOC_BUILD=OFF TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
}

build_libspng() {
  with_cmake . SPNG_SHARED=OFF BUILD_EXAMPLES=OFF
  describe_library spng "-lspng_static -lz -lm" -DSPNG_STATIC
}

build_libisal() {
  local target=
  [[ $system != windows ]] || target=mingw
  make -f Makefile.unx -j"$(nproc)" arch=$target host_cpu=x86_64 CC="$CC" AS=nasm D=NDEBUG DEBUG= lib
  install -D -m 644 bin/isa-l.a "$prefix/lib/libisal.a"
  install -D -m 644 -t "$prefix/include/isa-l" include/*.h
  describe_library libisal -lisal ""
}

# JBIG's library is under the GPL.
build_tiff() { with_cmake . tiff-{tools,tests,contrib,docs}=OFF {cxx,jbig,lerc}=OFF CMAKE_REQUIRE_FIND_PACKAGE_{ZLIB,Deflate,JPEG,liblzma,ZSTD,WebP}=ON; }

# shellcheck disable=SC2034 # what a program must link, in that order
gdcm_parts='gdcmMSFF;gdcmDICT;gdcmIOD;gdcmDSED;gdcmCommon;gdcmjpeg8;gdcmjpeg12;gdcmjpeg16;gdcmexpat;charls;openjp2;z'
build_gdcm() {
  # MinGW has no iconv, which only the reader of one maker's private tags wants.
  [[ $system != windows ]] || sed -i 's/define GDCM_HAS_ICONV 1/define GDCM_HAS_ICONV 0/' Utilities/gdcmext/mec_mr3_io.c
  with_cmake . GDCM_USE_SYSTEM_{ZLIB,OPENJPEG,CHARLS}=ON GDCM_BUILD_DOCBOOK_MANPAGES=OFF CMAKE_CXX_STANDARD=14 \
    CMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG -DOPJ_STATIC -DCHARLS_STATIC'
}

build_libheif() {
  with_cmake . BUILD_SHARED_LIBS=ON WITH_{LIBDE265,DAV1D}=ON WITH_DAV1D_PLUGIN=OFF ENABLE_PLUGIN_LOADING=OFF BUILD_DOCUMENTATION=OFF \
    WITH_{X265,X264,OpenH264_DECODER,AOM_DECODER,AOM_ENCODER,LIBSHARPYUV,EXAMPLES,GDK_PIXBUF}=OFF CMAKE_COMPILE_WARNING_AS_ERROR=OFF
}

build_libexif() {
  autoreconf --install
  ./configure --host="$triplet" --prefix="$prefix" --disable-static --disable-nls --disable-docs
  make -C libexif -j"$(nproc)" install
  make install-pkgconfigDATA
}

build_dav1d() {
  meson setup objects "${meson_toolchain[@]}" --prefix="$prefix" --libdir=lib --buildtype=release -Denable_{tools,tests}=false
  meson install -C objects
}

# Without --enable-gpl, FFmpeg is under the LGPL. It decodes all that it can by itself, and AV1 through dav1d.
# The filters are the test sources that stand in for a camera.
build_ffmpeg() {
  ./configure "${ffmpeg_options[@]}" --prefix="$prefix" --cc="$CC" --pkg-config=pkg-config --optflags=-O2 \
    --extra-cflags="-I$prefix/include" --extra-ldflags="-L$prefix/lib" --enable-shared --enable-zlib --enable-lzma --enable-libdav1d \
    --disable-{static,autodetect,programs,doc,debug,network,hwaccels,swresample} \
    --disable-{encoders,muxers,filters,devices,protocols} --enable-protocol=file --enable-indev=lavfi,"$camera_format" \
    --enable-encoder=ffv1,mpeg4 --enable-muxer=avi,mp4 \
    --enable-filter=color,format,mandelbrot,scale,sine,smptebars,testsrc,testsrc2
  make -j"$(nproc)" install
}

# describe_library NAME LIBS CFLAGS, for pkg-config.
describe_library() {
  printf 'Name: %s\nDescription: %s\nVersion: 0\nLibs: -L%s %s\nCflags: -I%s %s\n' "$1" "$1" "$prefix/lib" "$2" "$prefix/include" "$3" \
    >"$prefix/lib/pkgconfig/$1.pc"
}

# build_library NAME PIN, unless it has been built from this version by this recipe. After a change to what the
# recipes share, delete the stamps.
build_library() {
  local fetched=$sources/$1-$2 tree=$work/trees/$1 stamp=$work/stamps/$1 recipe
  recipe=$(cat "$fetched/version" && declare -f "build_$1" && echo "$toolchain_version")
  [[ $recipe != *as_small_library* ]] || recipe+=$(cat "$recipes"/small_libraries/*)
  [[ ! -f $stamp || $(<"$stamp") != "$recipe" ]] || return 0

  echo "Building $1; its log is $stamp.log"
  rm -rf "$tree"
  dpkg-source --no-check --no-copy --extract "$fetched"/*.dsc "$tree" &>"$stamp.log"
  # As a condition, the recipe would run on after a failed command.
  (cd "$tree" && "build_$1") &>>"$stamp.log" </dev/null &
  wait $! || fail "$1 did not build:"$'\n'"$(tail -n 30 "$stamp.log")"
  install -D -m 644 "$tree/debian/copyright" "$prefix/licences/$1.txt"
  rm -rf "$tree"
  echo "$recipe" >"$stamp"
}

build_libraries() {
  local name pin
  mkdir -p "$work"/{trees,stamps} "$prefix/lib/pkgconfig"
  while read -r name pin; do build_library "$name" "$pin"; done < <(pins)
}
