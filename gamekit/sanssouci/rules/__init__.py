"""The rulebook, a module for each section: `sides`, `taking`, `laying`, `walking`, `ending`, `scoring`.

Each decision is a `Rule`: the actions that it offers, its check and its effect, side by side under its id.
`turns` says which rules apply in which phase. `table` is the data.
"""
