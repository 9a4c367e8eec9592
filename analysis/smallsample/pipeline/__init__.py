"""A build's steps, and the commands that run them."""
