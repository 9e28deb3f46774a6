"""The rulebook, a module for each section: `sides`, `taking`, `laying`, `walking`, `ending`, `scoring`.

A decision has a check, which raises IllegalAction under the rule's id, and beside it an effect and the
list of what is legal. `turns` says whose decision it is and picks the three. `table` is the data.
"""
