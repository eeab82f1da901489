"""The `.normviz` file: a zip archive of one JSON text and arrays of plain numbers. See docs/scenes.md."""

SUFFIX = ".normviz"
