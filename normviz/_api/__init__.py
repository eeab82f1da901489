"""The public functions and their results, which `normviz` re-exports."""
