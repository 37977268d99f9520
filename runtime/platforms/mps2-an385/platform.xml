<!-- Arm's MPS2 board with a Cortex-M3. On Debian, this needs the packages gcc-arm-none-eabi, picolibc-arm-none-eabi
     and qemu-system-arm. -->
<sedonaPlatform vendor="nanocoat" id="nanocoat-mps2-an385">
  <compile endian="little"/>
  <rom system="none" toolchain="toolchain.cmake">
    <firmware file="main.c"/>
    <firmware file="memory.ld"/>
    <emulator>
      qemu-system-arm -machine mps2-an385 -nodefaults -nic user,restrict=on,ipv6=off -display none -kernel {program}
      -semihosting-config enable=on,target=native,arg={command-line}
    </emulator>
  </rom>
</sedonaPlatform>
