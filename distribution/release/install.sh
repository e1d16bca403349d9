#!/bin/sh
# Installs a release of swiftmark that needs no Java, or upgrades to it. It needs no root.
set -eu

# A release's copy has these two filled in.
releases=${SWIFTMARK_RELEASES:-}
version=
prefix=${HOME:-}/.local

usage="Usage: install.sh [--version VERSION] [--prefix FOLDER]
Installs swiftmark as FOLDER/bin/swiftmark. The default folder is ~/.local.
SWIFTMARK_RELEASES names a mirror: an address that has the folder vVERSION under it."

fail() {
  printf 'swiftmark: %s\n' "$1" >&2
  exit 2
}

read_options() {
  while [ $# -gt 0 ]; do
    case $1 in
      --version | --prefix) [ -n "${2:-}" ] || fail "$1 needs a value." ;;
      -h | --help) echo "$usage" && exit 0 ;;
      *) fail "There is no option $1. $usage" ;;
    esac
    if [ "$1" = --version ]; then version=${2#v}; else prefix=$2; fi
    shift 2
  done
  case $version in
    '' | [!0-9]* | *[!0-9A-Za-z.-]*) fail "Name a release with --version, such as 1.2.0." ;;
  esac
  [ -n "$releases" ] || fail "This copy belongs to no release. Set SWIFTMARK_RELEASES to where the releases are."
}

platform() {
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=macos ;;
    *) fail "It runs on Linux and macOS, and this is $(uname -s)." ;;
  esac
  processor=$(uname -m)
  # A shell under Rosetta reports Intel, and swiftmark would then measure translated programs.
  if [ $system = macos ] && [ "$(sysctl -n sysctl.proc_translated 2>/dev/null)" = 1 ]; then processor=arm64; fi
  case $processor in
    x86_64) echo $system-x86_64 ;;
    aarch64 | arm64) echo $system-aarch64 ;;
    *) fail "No archive has a Java for $processor. Use swiftmark-$version.tar.gz with a Java of your own." ;;
  esac
}

download() {
  address=${releases%/}/v$version/$1
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --retry 2 --output "$work/$1" --url "$address"
  elif command -v wget >/dev/null; then
    wget --quiet --tries=3 --output-document "$work/$1" -- "$address"
  else
    fail "The install needs curl or wget."
  fi || fail "Cannot download $1. Nothing was changed. Check the version and the network, and try again."
}

verify() {
  if command -v sha256sum >/dev/null; then
    actual=$(sha256sum <"$work/$1")
  elif command -v shasum >/dev/null; then
    actual=$(shasum -a 256 <"$work/$1")
  else
    fail "The install needs sha256sum or shasum."
  fi
  [ "${actual%% *}" = "$(cut -d ' ' -f 1 "$work/$1.sha256")" ] ||
    fail "$1 does not match its checksum: it is cut short, damaged or not the released file. Nothing was changed. Try again."
}

# A rename replaces a link in one step, so the command is never missing.
link() {
  ln -s "$installed/$1" "$work/link"
  mkdir -p "$prefix/${1%/*}"
  mv -f "$work/link" "$prefix/$1"
}

# The install that was replaced may still be running, so it stays until the next upgrade.
retire() {
  [ "${1%/*}" = "$versions" ] || return 0
  older=$(readlink "$versions/previous") && rm -rf "${versions:?}/${older##*/}"
  ln -sfn "${1##*/}" "$versions/previous"
}

main() {
  read_options "$@"
  name=swiftmark-$version-$(platform)
  case $prefix in /*) ;; *) prefix=$PWD/$prefix ;; esac
  prefix=${prefix%/}
  command=$prefix/bin/swiftmark
  if [ -e "$command" ] && [ ! -L "$command" ]; then
    fail "$command is not one that this script installed. Move it away, or choose another --prefix."
  fi

  versions=$prefix/lib/swiftmark
  { mkdir -p "$versions" "$prefix/bin" && [ -w "$prefix/bin" ] && work=$(mktemp -d "$versions/.install.XXXXXX"); } 2>/dev/null ||
    fail "Cannot write to $prefix. Choose another folder with --prefix."
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM

  echo "Downloading $name.tar.gz." >&2
  download "$name.tar.gz.sha256"
  download "$name.tar.gz"
  verify "$name.tar.gz"
  tar -xzof - -C "$work" <"$work/$name.tar.gz" || fail "Cannot unpack $name.tar.gz. Nothing was changed. Is the disk full?"
  "$work/$name/bin/swiftmark" --version >/dev/null </dev/null ||
    fail "Its Java does not start here: on Linux it needs glibc. Nothing was changed. Use swiftmark-$version.tar.gz with a Java of your own."

  installed=$versions/$version.${work##*.}
  replaced=$(readlink "$command" || true)
  mv "$work/$name" "$installed"
  link share/man/man1/swiftmark.1
  link share/bash-completion/completions/swiftmark
  link bin/swiftmark
  retire "${replaced%/bin/swiftmark}"

  echo "Installed swiftmark $version as $command"
  [ "$(command -v swiftmark)" = "$command" ] || echo "Put $prefix/bin first on your PATH to call it by name."
}

# The call comes last, so that a script which was cut short in a pipe does nothing.
main "$@"
