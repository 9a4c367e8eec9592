"""The sampler that every fit goes through: its gate, stored fits and reports."""
