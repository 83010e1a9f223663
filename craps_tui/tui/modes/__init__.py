"""The table screen's modes, such as play, quiz and replay. Each decides which keys work and what is shown."""
