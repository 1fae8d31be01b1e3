#!/bin/sh
# Prints what a kustomize folder builds, with other images. The checkout is not changed.
#
# Usage: hack/render.sh FOLDER [NAME=IMAGE]...
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
folder=$(cd "$1" && pwd -P)
shift
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
# kustomize refuses an absolute path.
ln -s "$folder" base
echo 'resources: [base]' >kustomization.yaml
[ $# -eq 0 ] || "$root/bin/kustomize" edit set image "$@"
"$root/bin/kustomize" build .
