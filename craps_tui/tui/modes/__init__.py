"""What the felt is being used for. A mode says what is allowed, what follows a call, and what the prompt is."""
