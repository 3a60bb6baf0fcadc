#!/bin/sh
# Lies beside kernelscope.exe, and stands in for the Linux program.
exec /usr/bin/wine "$(/usr/bin/realpath "$0").exe" "$@"
