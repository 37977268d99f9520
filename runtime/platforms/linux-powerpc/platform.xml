<!-- On Debian, this needs the packages gcc-powerpc-linux-gnu, libc6-dev-powerpc-cross and qemu-user. -->
<sedonaPlatform vendor="nanocoat" id="nanocoat-linux-powerpc">
  <compile endian="big"/>
  <rom pointerSize="4" toolchain="toolchain.cmake">
    <emulator>qemu-ppc {program} {arguments}</emulator>
  </rom>
</sedonaPlatform>
