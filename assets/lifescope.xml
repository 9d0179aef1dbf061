<?xml version="1.0" encoding="UTF-8"?>
<!-- Other programs use .rle, .lif and .mc too, so those types are told by their content as well. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
    <magic>
      <match type="string" offset="0" value="#CXRLE"/>
      <match type="string" offset="0:2048" value=", rule = B"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-plaintext">
    <comment>Life pattern (plaintext)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="application/x-life">
    <comment>Life pattern (Life 1.05 or 1.06)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <magic><match type="string" offset="0" value="#Life 1.0"/></magic>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern (Macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mc"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
</mime-info>
