"""The rulebook: `drafting`, `building`, `supply`, `equipment`, `harvest` and `scoring`.

For cards beyond the standard deck there are `choosing` and `opponents`.

Each has checks and effects, side by side under their ids. A check, `..._refusal`, returns why an action is
refused, or None. An effect trusts its caller to have asked the check. `decisions` makes a `Rule` of each
pair, and `turns` says whose decision comes next. The other modules hold what the rules act on: a
`location`, a `layout`, `farm_data` and the `table`.
"""
