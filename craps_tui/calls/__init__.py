"""The language of calls: `parse` turns text into a Phrase by the listed forms, and `resolve` that into an Action."""
