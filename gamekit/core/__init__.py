"""What every game shares: the protocol, refusals, score sheets, drawing and the saved form."""
