"""From keys and the mouse to what the player means by them."""
