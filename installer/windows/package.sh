#!/usr/bin/env bash
# Makes the installer and the portable zip of a cross-build. Run it through `installer/dev.sh windows`.
set -euo pipefail
cd "$(dirname "$0")/../.."
readonly prefix=${TABWARDEN_WINDOWS_ROOT:?}/prefix out=$PWD/build/windows/package
readonly stage=$out/Tabwarden target=x86_64-w64-mingw32
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/windows/CMakeCache.txt)

rm -rf "$out"
cmake --install build/windows --prefix "$stage" --strip >/dev/null
for plugin in platforms/qwindows styles/qmodernwindowsstyle sqldrivers/qsqlite tls/qschannelbackend \
    imageformats/qsvg iconengines/qsvgicon; do
    install -D "$prefix/plugins/$plugin.dll" "$stage/bin/$plugin.dll"
done

# Each DLL that something in the folder imports, until none is missing. The rest are Windows's own.
runtime=$(dirname "$("$target-g++-posix" -print-file-name=libstdc++-6.dll)")
for ((added = 1; added > 0; )); do
    added=0
    for name in $(find "$stage" -name '*.exe' -o -name '*.dll' | xargs -d '\n' "$target-objdump" -p | sed -n 's/.*DLL Name: //p' | sort -u); do
        for folder in "$prefix/bin" "$runtime" "/usr/$target/lib"; do
            if [[ -f $folder/$name && ! -f $stage/bin/$name ]]; then
                "$target-strip" -o "$stage/bin/$name" "$folder/$name"
                added=1
            fi
        done
    done
done

cp -r "$prefix/licences" "$stage/licences"
for package in bootstrap-icons libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base nsis-common; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$stage/licences/$package/copyright"
done
install -m 644 /usr/share/common-licenses/GPL-3 "$stage/licences/gcc-mingw-w64-base"

makensis -V2 -WX -DVERSION="$version" -DSTAGE="$stage" -DOUTPUT="$out/tabwarden-$version-setup.exe" installer/windows/tabwarden.nsi
(cd "$out" && zip -qr "tabwarden-$version-portable.zip" Tabwarden)
ls "$out"/*.{exe,zip}
