"""The main window, its panels, and the session that ties them to the worker thread."""
