"""A language's messages, grammar and number formats."""
