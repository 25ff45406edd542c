<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vsvm-scene">
    <comment>VSVM Lab scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="vsvm-lab"/>
    <glob pattern="*.vsvm"/>
  </mime-type>
  <mime-type type="application/x-vsvm-lesson">
    <comment>VSVM Lab lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vsvm-lab"/>
    <glob pattern="*.vsvmlesson"/>
  </mime-type>
</mime-info>
