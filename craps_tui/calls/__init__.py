"""The language of calls: `parse` turns text into a Phrase, and `resolve` turns that into an Action."""
