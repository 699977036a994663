<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.corelane.Corelane</id>
  <name>Corelane</name>
  <summary>Find out why a Mac program slowed down</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Corelane opens Instruments recordings and kernel traces, and shows what every performance
      core, efficiency core and thread was doing. It names the cause of a slowdown, such as App Nap,
      heat, another process or a lock, shows the evidence and gives the fix. It needs no Mac.
    </p>
  </description>
  <launchable type="desktop-id">org.corelane.Corelane.desktop</launchable>
  <provides>
    <binary>corelane</binary>
    <mediatype>application/x-corelane</mediatype>
    <mediatype>application/x-instruments-trace-zip</mediatype>
    <mediatype>application/x-xctrace-export+xml</mediatype>
    <mediatype>application/x-ktrace</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
