<sedonaCode endian="little" blockSize="4" refSize="4" main="sampleChecksum::Checksum.main" debug="true" test="false">
  <depend on="sys 1.2"/>
  <depend on="sampleChecksum 1.0"/>
</sedonaCode>
