"""Tables and charts as Rich renderables, so that a command and a screen show the same thing."""
