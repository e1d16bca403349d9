#!/bin/sh
# Stands in for swiftc and clang in the Rehearsal. It compiles nothing, and copies a file instead.
bin=${0%/*}
while [ $# -gt 0 ]; do
  case $1 in
    -print-target-info)
      echo '{"compilerVersion": "none", "target": {"triple": "any-linux-gnu"}, "paths": {"runtimeResourcePath": "'"$bin"'/../lib/swift"}}' ;;
    -o)
      case $2 in
        sampler) cp "$bin/sampler" "$2" ;;
        *.sil) echo 'sil_stage canonical' >"$2" ;;
        *) cp "$bin/program" "$2" ;;
      esac ;;
    -module-name) cp "$bin/program" "$2.swiftmodule" ;;
    -emit-dependencies | --dependency-file=*) printf 'product: \\\n  %s\n' "$bin/program" >inputs.d ;;
  esac
  shift
done
