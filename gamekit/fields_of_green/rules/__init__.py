"""The rulebook: `drafting`, `building`, `supply`, `equipment`, `harvest` and `scoring`.

For cards beyond the standard deck there are `choosing` and `opponents`.

A rule is a check and an effect, side by side under its id. The check, `..._refusal`, returns an IllegalAction
or None. The effect trusts its caller to have asked the check. `turns` joins both to the actions of a game.
The other modules hold what the rules act on: a `location`, a `layout`, `farm_data` and the `table`.
"""
