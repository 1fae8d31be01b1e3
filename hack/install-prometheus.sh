#!/bin/sh
# Makes prometheus and promtool available in ./bin. Running it again changes nothing.
#
# They are taken from $PATH, or else from Debian's package, which is unpacked and not installed: no service starts.
set -eu

bin=$(cd "$(dirname "$0")/.." && pwd)/bin
unpacked=$bin/debian-prometheus

unpack() {
	[ ! -x "$unpacked/usr/bin/promtool" ] || return 0
	command -v apt-get >/dev/null || return 1
	mkdir -p "$unpacked/lists/partial" && cd "$unpacked" || return 1
	# A fresh machine has no package lists. Ours go beside the package, which needs no root.
	lists="Dir::State::Lists=$unpacked/lists"
	apt-get download -qq prometheus 2>/dev/null ||
		{ apt-get update -qq -o "$lists" -o "Dir::Cache=$unpacked/lists" && apt-get download -qq -o "$lists" -o "Dir::Cache=$unpacked/lists" prometheus; } ||
		return 1
	dpkg -x prometheus_*.deb . && rm -r prometheus_*.deb lists
}

mkdir -p "$bin"
for program in prometheus promtool; do
	[ ! -x "$bin/$program" ] || continue
	if ! found=$(command -v "$program"); then
		found=$unpacked/usr/bin/$program
		(unpack) && [ -x "$found" ] || {
			echo "cannot find $program: put it on PATH and run this again. Debian's package prometheus has it." >&2
			exit 1
		}
	fi
	ln -sf "$found" "$bin/$program"
	echo "bin/$program -> $found"
done
