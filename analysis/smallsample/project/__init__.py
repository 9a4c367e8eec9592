"""A site's paths, settings and posts, its tools and its cache."""
