"""Tables and charts built with Rich, so that the command line and the screens show the same reports."""
