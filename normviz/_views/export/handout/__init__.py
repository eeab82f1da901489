"""A lesson, the course or a talk with its words: as a PDF, or as one web page."""
