"""The pictures that appear when a page is shared."""
