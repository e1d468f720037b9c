<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.tabwarden.Tabwarden</id>
  <name>Tabwarden</name>
  <summary>Find, audit and safely change what is on a Tableau site</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Tabwarden is for administrators of Tableau Server and Tableau Cloud. It mirrors a site into a local file, so search,
      lineage, access questions and audits work offline. It changes the site only through plans that can be previewed,
      resumed and undone.
    </p>
  </description>
  <launchable type="desktop-id">io.tabwarden.Tabwarden.desktop</launchable>
  <provides>
    <binary>tabwarden</binary>
    <binary>tabwarden-cli</binary>
  </provides>
  <releases>
    <release version="0.3.0" date="2027-01-01"/>
    <release version="0.2.0" date="2026-12-29"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
