"""The same model on many samples."""
