"""The views. Each turns a scene into a figure and knows nothing of docks or threads."""
