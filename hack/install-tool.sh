#!/bin/sh
# Installs a tool that is written in Go. conda-forge's build, where micromamba can get it, spares minutes of compiling.
#
# Usage: hack/install-tool.sh NAME vVERSION GO_PACKAGE ABSOLUTE_PATH
set -eu

name=$1 version=$2 package=$3 path=$4
prefix=$(dirname "$path")/conda/$name
if ! micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$name=${version#v}" 2>/dev/null; then
	GOBIN=$prefix/bin go install "$package@$version"
fi
ln -sf "$prefix/bin/$name" "$path"
