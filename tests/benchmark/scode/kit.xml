<sedonaKit name="nanocoatBench" vendor="nanocoat" version="1.0" description="Ends an app after a number of scans">
  <depend on="sys 1.2"/>
  <source dir="."/>
</sedonaKit>
