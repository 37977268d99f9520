#!/usr/bin/env bash
# The translated suite of scode on each other platform.
source "$(dirname "$0")/../support/scode.sh"

suite write little.scode
suite write big.scode big
for target in linux-aarch64:little:qemu-aarch64 linux-armhf:little:qemu-arm linux-powerpc:big:qemu-ppc; do
    IFS=: read -r platform order emulator <<<"$target"
    nanocoat build --platform "$platform" --scode "$order.scode" -o svm
    suite check "$emulator" svm
done
nanocoat build --platform mps2-an385 --scode little.scode -o board
# With other flags in its header, it is no longer the ROM's image, and is interpreted.
cp little.scode other.scode
printf '\0' | dd of=other.scode bs=1 seek=23 conv=notrunc status=none
for image in little.scode other.scode; do
    # shellcheck disable=SC2016
    suite check sh -c 'exec qemu-system-arm -machine mps2-an385 -nodefaults -nic user,restrict=on -display none \
        -kernel board -semihosting-config "enable=on,target=native,arg=program,arg=$0,arg=$1" 2>&1' "$image"
done
