"""A teacher's own lessons: the tasks in them, and the student's copy without the solutions."""
