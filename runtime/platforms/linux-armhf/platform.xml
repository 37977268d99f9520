<!-- On Debian, this needs the packages gcc-arm-linux-gnueabihf, libc6-dev-armhf-cross and qemu-user. -->
<sedonaPlatform vendor="nanocoat" id="nanocoat-linux-armhf">
  <compile endian="little"/>
  <rom pointerSize="4" toolchain="toolchain.cmake">
    <emulator>qemu-arm {program} {arguments}</emulator>
  </rom>
</sedonaPlatform>
