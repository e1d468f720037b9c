#!/usr/bin/env bash
# Cross-builds what Tabwarden needs on Windows, from Debian 13's upstream sources, into TABWARDEN_WINDOWS_ROOT/prefix.
# What has been built is not built again. Run it through `installer/dev.sh windows`.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
readonly here root=${TABWARDEN_WINDOWS_ROOT:?}
readonly prefix=$root/prefix target=x86_64-w64-mingw32
readonly qt_version=6.8.2

# apt with lists of its own, so that the system's stay as they are.
trixie() {
    apt-get -qq -o Dir::Etc::SourceList="$root/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$root/apt/lists" -o Dir::Cache="$root/apt/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

prepare_lists() {
    local keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    mkdir -p "$root"/apt/{lists/partial,cache}
    printf '%s [signed-by=%s] %s trixie main\n' deb "$keyring" "$mirror" deb-src "$keyring" "$mirror" >"$root/apt/sources.list"
    trixie update
}

# Unpacks a source package into ./source, and keeps these files of it as its licence.
unpack() {
    local package=$1 archives
    trixie source --tar-only "$package"
    archives=(./*.orig.tar.{xz,gz,bz2})
    mkdir -p source "$prefix/licences/$package"
    for archive in "${archives[@]}"; do
        [[ ! -f $archive ]] || tar -xf "$archive" -C source --strip-components=1
    done
    (cd source && cp -r "${@:2}" "$prefix/licences/$package/")
}

with_cmake() {
    cmake -S source -B build -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_TESTING=OFF "$@"
    cmake --build build
    cmake --install build --strip
}

build_host_tools() {
    micromamba create -y -q -p "$root/host" -c conda-forge "qt6-main=$qt_version"
}

# A DLL, since Qt's driver and Tabwarden must share one SQLite.
build_sqlite() {
    unpack sqlite3 LICENSE.md
    source/configure
    make sqlite3.c
    mkdir -p "$prefix"/{bin,include,lib}
    "$target-gcc-posix" -O2 -s -shared -DSQLITE_ENABLE_FTS5 -DSQLITE_ENABLE_COLUMN_METADATA \
        -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_MAX_VARIABLE_NUMBER=250000 sqlite3.c -o "$prefix/bin/libsqlite3.dll" \
        -Wl,--out-implib,"$prefix/lib/libsqlite3.dll.a"
    cp sqlite3.h "$prefix/include"
}

build_qtbase() {
    unpack qt6-base LICENSES
    # Those of the libraries that are built into Qt.
    (cd source && find src/3rdparty -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -name 'FTL.TXT' \) \
        -exec cp --parents -t "$prefix/licences/qt6-base" {} +)
    # Debian 12's headers for screen readers are too old for Qt's window plugin.
    trixie download mingw-w64-common
    dpkg-deb -x mingw-w64-common_*.deb mingw
    mkdir -p headers
    cp mingw/usr/share/mingw-w64/include/uiautomation*.h headers
    # Stack clash protection crashes this compiler, and its headers cannot build the Direct2D plugin.
    with_cmake -DCMAKE_CXX_FLAGS="-I$PWD/headers" -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF -DINPUT_opengl=no \
        -DINPUT_openssl=no -DFEATURE_{schannel,direct2d,directwrite,system_sqlite,system_zlib,optimize_size}=ON \
        -DFEATURE_{tabletevent,dbus,vulkan,printsupport,xml,sql_odbc,stack_clash_protection,direct2d1_1,jpeg,gif}=OFF
}

build_qtsvg() {
    unpack qt6-svg LICENSES
    with_cmake -DQT_UNITY_BUILD=ON -DQT_GENERATE_SBOM=OFF
}

build_qtkeychain() {
    unpack qtkeychain COPYING
    # It takes every compiler for Windows to be Microsoft's.
    sed -i 's#/utf-8##' source/qtkeychain/CMakeLists.txt
    with_cmake -DBUILD_WITH_QT6=ON -DBUILD_TRANSLATIONS=OFF
}

build_qcoro() {
    unpack qcoro LICENSES
    with_cmake -DUSE_QT_VERSION=6 -DQCORO_BUILD_EXAMPLES=OFF -DQCORO_WITH_{QTDBUS,QTNETWORK,QTWEBSOCKETS,QTQUICK,QML,QTTEST}=OFF
}

build_httplib() {
    unpack cpp-httplib LICENSE
    with_cmake -DHTTPLIB_COMPILE=ON -DHTTPLIB_USE_{OPENSSL,BROTLI,ZLIB}_IF_AVAILABLE=OFF
}

build_cli11() {
    unpack cli11 LICENSE
    with_cmake -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
}

# A DLL, since its licence asks that it can be replaced.
build_libcsv() {
    unpack libcsv COPYING.LESSER
    "$target-gcc-posix" -O2 -s -shared source/libcsv.c -o "$prefix/bin/libcsv.dll" -Wl,--out-implib,"$prefix/lib/libcsv.dll.a"
    cp source/csv.h "$prefix/include"
}

build_xlsxwriter() {
    unpack libxlsxwriter License.txt
    with_cmake -DBUILD_SHARED_LIBS=ON
}

build_libzip() {
    unpack libzip LICENSE
    with_cmake -DENABLE_{BZIP2,LZMA,ZSTD,OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO}=OFF -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF
}

build_yamlcpp() {
    unpack yaml-cpp LICENSE
    with_cmake -DYAML_BUILD_SHARED_LIBS=ON -DYAML_CPP_BUILD_{TOOLS,CONTRIB}=OFF
}

# Only for mail.
build_curl() {
    unpack curl COPYING
    with_cmake -DCMAKE_UNITY_BUILD=ON -DCURL_USE_SCHANNEL=ON -DCURL_USE_{LIBPSL,LIBSSH2}=OFF -DBUILD_{CURL_EXE,EXAMPLES,LIBCURL_DOCS,MISC_DOCS}=OFF \
        -DCURL_DISABLE_{DICT,FILE,FTP,GOPHER,IMAP,LDAP,MQTT,POP3,RTSP,SMB,TELNET,TFTP,WEBSOCKETS}=ON -DENABLE_UNICODE=ON
}

# Only the dot layout, as one DLL. Graphviz's own build files want Visual C++ and many libraries for its other parts.
build_graphviz() {
    unpack graphviz LICENSE
    local lib=source/lib folder includes=()
    bison -Wnone --defines=grammar.h -o grammar.c $lib/cgraph/grammar.y
    flex -o scan.c $lib/cgraph/scan.l
    sed -i 's/yy/aag/g' grammar.[ch] scan.c
    bison -Wnone --defines=htmlparse.h -o htmlparse.c $lib/common/htmlparse.y
    sed -i 's/yy/html/g' htmlparse.[ch]
    awk -f source/awk/svgcolor.awk $lib/common/svgcolor_names | cat - $lib/common/color_names | LC_ALL=C sort |
        awk -f source/awk/colortbl.awk >colortbl.h
    perl $lib/common/mksvgfonts.pl $lib/common/{fontmap.cfg,ps_font_equiv.txt} | cat $lib/common/ps_fontmap.txt - >ps_font_equiv.h
    cp "$here"/graphviz/*.h .
    for folder in cdt cgraph common dotgen fdpgen gvc label pack pathplan xdot; do
        includes+=("-I$lib/$folder")
    done
    rm $lib/cgraph/{cmpnd,main*,tester}.c $lib/common/{*gen,str*casecmp}.c $lib/label/nrtmain.c $lib/pack/ptest.c
    "$target-gcc-posix" -O2 -w -s -fcommon -shared -D'__declspec(x)=' -I. -Isource "${includes[@]}" ./*.c \
        $lib/{cdt,cgraph,common,dotgen,gvc,label,pack,pathplan,xdot}/*.c source/plugin/dot_layout/*.c \
        -o "$prefix/bin/libgvc.dll" -Wl,--export-all-symbols,--out-implib,"$prefix/lib/libgvc.dll.a"
    mkdir -p "$prefix/include/graphviz" "$prefix/lib/pkgconfig"
    cp $lib/{cdt,cgraph,common,gvc,pathplan}/*.h "$prefix/include/graphviz"
    rm "$prefix/include/graphviz/memory.h"
    printf 'Name: libgvc\nDescription: The dot layout\nVersion: 2.42\nCflags: -I%s/include/graphviz -DTABWARDEN_DOT_IS_BUILT_IN\nLibs: -L%s/lib -lgvc\n' \
        "$prefix" "$prefix" >"$prefix/lib/pkgconfig/libgvc.pc"
}

# Only for the tests. Its archive has no top folder.
build_rapidcheck() {
    trixie source --tar-only rapidcheck
    tar -xf ./*.orig.tar.xz --one-top-level=source
    with_cmake -DCMAKE_CXX_FLAGS_RELEASE=-O0
}

trap '(($? == 0)) || echo "That failed. See the end of its log, mend the cause, and run this again." >&2' EXIT
for part in host_tools sqlite qtbase qtsvg qtkeychain qcoro httplib cli11 libcsv xlsxwriter libzip yamlcpp curl graphviz rapidcheck; do
    [[ ! -f $root/done/$part ]] || continue
    [[ -v has_lists ]] || prepare_lists
    has_lists=1
    echo "Building $part for Windows. Its log is $root/work/$part.log."
    rm -rf "${root:?}/work/$part"
    mkdir -p "$root/work/$part" "$root/done"
    (cd "$root/work/$part" && "build_$part") >"$root/work/$part.log" 2>&1
    rm -rf "${root:?}/work/$part"
    touch "$root/done/$part"
done
