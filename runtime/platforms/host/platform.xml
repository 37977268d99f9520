<!-- The machine that NanoCoat itself runs on, whose byte order and pointer size are the defaults. -->
<sedonaPlatform vendor="nanocoat" id="nanocoat-host">
  <compile/>
  <rom zlib="true"/>
</sedonaPlatform>
