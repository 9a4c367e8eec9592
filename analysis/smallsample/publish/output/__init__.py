"""The files of `_site/`: cached in parts, checked, and put in place."""
