"""Plain data and no rule: cards, goods, actions, and what lies on the table."""
