"""PyMC models, one to a file, and the sampler that every fit goes through."""
