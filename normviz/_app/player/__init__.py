"""Playing a lesson or a talk: the column that leads through it, its exercises, and the student's progress."""
