"""Understanding calls, which are what a player says to the dealer, such as "press the six".

`parse_call` turns the text into a ParsedCall, and `resolve_to_action` turns that into an Action for a particular table.
"""
