"""The language of calls. `parse` turns text into a Phrase, and `resolve` turns a Phrase into an Action."""
