"""Plain data and no rule: goods, actions, and the grid that a farm lies on."""

NAME = "fields_of_green"
