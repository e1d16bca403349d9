#!/bin/sh
# Stands in for sampler.c in the Rehearsal. It runs nothing, and prints the records of a made-up
# program, which has one block unless its last argument is "plain". Numbers are hexadecimal.
while [ "${1#-}" != "$1" ]; do shift 2; done
launches=$3
for last; do :; done
operations=3e8
[ "$SWIFTMARK_TASK" = l ] && operations=0
while [ $((launches -= 1)) -ge 0 ]; do
  [ "$last" = plain ] || printf 'block 0 0 0 0\tat exit\n'
  printf '%s\t\n' "counts $operations 3e8 0 3e8 0 3e8 0 0 0 0 0 0 0 0" "output 1" "watched 1 0 0" \
    "batch 3e8 f4240 0 0 0 0 1770" "batch 3e8 f4f40 0 0 0 0 1770" "empty 3e8 3e8" \
    "main 7a120" "exit 0 0 0 0 5f5e100 5f5e100 64 100000 1 0"
done
