"""From a post's source, through Quarto, to its page."""
