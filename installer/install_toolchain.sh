#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: installer/install_toolchain.sh PREFIX
# Installs conda-forge's GCC 16 and CMake 4.4 with micromamba, on x86-64. Put PREFIX/bin first on the PATH to use them.
set -euo pipefail
prefix=$(realpath -m "${1:?missing PREFIX argument}")

# --no-deps omits conda-forge's sysroot: the compiler must use the system's glibc, as the system's Qt does.
micromamba create -qy -p "$prefix/gcc" -c conda-forge --no-deps \
    {gcc_impl,gxx_impl,libgcc-devel,libstdcxx-devel}_linux-64=16 {libgcc,libstdcxx,libsanitizer}=16 \
    {binutils_impl,ld_impl}_linux-64
micromamba create -qy -p "$prefix/cmake" -c conda-forge cmake=4.4

mkdir -p "$prefix/bin"
ln -sf "$prefix"/cmake/bin/{cmake,cpack,ctest} "$prefix/bin/"
# The run path makes executables load GCC 16's libstdc++ instead of the system's older one.
install -m 755 /dev/stdin "$prefix/bin/c++" <<END
#!/bin/sh
exec "$prefix/gcc/bin/x86_64-conda-linux-gnu-c++" --sysroot=/ "-Wl,-rpath,$prefix/gcc/lib" "\$@"
END
