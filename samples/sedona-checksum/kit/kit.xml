<sedonaKit name="sampleChecksum" vendor="sample" version="1.0" description="Checksums from a Java library">
  <depend on="sys 1.2"/>
  <source dir="."/>
  <native qname="sampleChecksum::Checksum.crc64" id="100::0"/>
  <native qname="sampleChecksum::Checksum.hex" id="100::1"/>
</sedonaKit>
