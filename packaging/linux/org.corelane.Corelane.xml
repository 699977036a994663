<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-corelane">
    <comment>Corelane recording</comment>
    <magic><match type="string" offset="0" value="\x89CORELANE\r\n\x1a"/></magic>
    <glob pattern="*.corelane"/>
  </mime-type>
  <mime-type type="application/x-instruments-trace-zip">
    <comment>Zipped Instruments recording</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.trace.zip"/>
  </mime-type>
  <mime-type type="application/x-xctrace-export+xml">
    <comment>Instruments export</comment>
    <sub-class-of type="application/xml"/>
    <magic priority="60">
      <match type="string" offset="0:256" value="&lt;trace-query-result"/>
      <match type="string" offset="0:256" value="&lt;trace-toc"/>
    </magic>
    <glob pattern="*.xml" weight="50"/>
  </mime-type>
  <mime-type type="application/x-ktrace">
    <comment>Kernel trace</comment>
    <magic>
      <match type="little32" offset="0" value="0x55aa0101"/>
      <match type="little32" offset="0" value="0x55aa0200"/>
      <match type="little32" offset="0" value="0x55aa0300"/>
    </magic>
    <glob pattern="*.ktrace"/>
  </mime-type>
</mime-info>
