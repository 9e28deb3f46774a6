"""Recording a run of an algorithm, and walking through it or predicting it."""
