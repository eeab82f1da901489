"""The docked controls."""
