<!-- On Debian, this needs the packages gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user. -->
<sedonaPlatform vendor="nanocoat" id="nanocoat-linux-aarch64">
  <compile endian="little"/>
  <rom pointerSize="8" toolchain="toolchain.cmake">
    <emulator>qemu-aarch64 {program} {arguments}</emulator>
  </rom>
</sedonaPlatform>
