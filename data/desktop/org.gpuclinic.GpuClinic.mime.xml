<?xml version="1.0" encoding="UTF-8"?>
<!-- A type of its own: claiming application/json would take every JSON file from the text editor. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gpu-clinic-report+json">
    <comment>GPU Clinic report</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.gpu-clinic.json" weight="60"/>
  </mime-type>
</mime-info>
