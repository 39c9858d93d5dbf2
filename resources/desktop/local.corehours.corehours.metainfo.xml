<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.corehours.corehours</id>
  <name>Corehours</name>
  <summary>See how a Slurm cluster was used, and how well</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Corehours reads Slurm accounting data from sacct exports, slurmdbd dumps or the live database, and shows usage,
      efficiency, waiting times and the load on each node. It needs no server, and nothing on the cluster.
    </p>
    <p>Charts, tables and reports are saved as PNG, SVG, PDF, PowerPoint, CSV or Excel files.</p>
  </description>
  <launchable type="desktop-id">corehours.desktop</launchable>
  <provides>
    <binary>corehours</binary>
    <mediatype>application/x-corehours</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
