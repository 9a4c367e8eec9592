"""From exported summaries to `_site/`."""
