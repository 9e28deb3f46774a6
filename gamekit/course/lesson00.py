"""The question with which the start notebook shows how a lesson works."""

from gamekit.course import Question

nobles = Question(
    "How many nobles?",
    right=9,
    explanation="One for each column. You are ready for lesson 1.",
    hints=("Hints open one at a time, like this one.", "Scroll up and count the figures above your garden."),
)
