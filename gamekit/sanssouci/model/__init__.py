"""Plain data and no rule: cells, cards, components and actions."""
