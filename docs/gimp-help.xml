<?xml version="1.0" encoding="UTF-8"?>
<!-- The page that each dialog's Help button opens. -->
<gimp-help>
  <help-item id="plug-in-seamfield-resize" ref="resize.md" title="Content-Aware Resize"/>
  <help-item id="plug-in-seamfield-fill" ref="fill.md" title="Content-Aware Fill"/>
  <help-item id="plug-in-seamfield-distance" ref="distance.md" title="Distance Field"/>
  <help-item id="plug-in-seamfield-atlas" ref="atlas.md" title="Export Sprite Sheet"/>
  <help-item id="plug-in-seamfield-snap" ref="snap.md" title="Snap Selection to Edges"/>
  <help-item id="plug-in-seamfield-select-subject" ref="snap.md" title="Select Subject"/>
  <help-item id="plug-in-seamfield-select-object" ref="snap.md" title="Select Object"/>
  <help-missing ref="dialogs.md"/>
</gimp-help>
