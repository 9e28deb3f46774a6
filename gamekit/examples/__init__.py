"""Three small games made with the kit. Copy one to start your own."""
