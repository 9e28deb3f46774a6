"""In and out of Canvas, Moodle and plain folders: downloads, gradebooks and feedback."""
