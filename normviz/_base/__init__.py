"""What every layer needs: refusals, wording, progress and bundled files."""
