<sedonaPlatform vendor="sample" id="sample-checksum">
  <compile blockSize="4" refSize="4">
    <nativeKit depend="sys 1.2"/>
    <nativeKit depend="sampleChecksum 1.0"/>
  </compile>
</sedonaPlatform>
