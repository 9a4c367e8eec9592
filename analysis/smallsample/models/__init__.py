"""One folder for each PyMC model."""
