"""Figures as files. A figure is built afresh at the size wanted, so a file never depends on the window."""
