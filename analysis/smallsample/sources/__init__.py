"""Source files, from a download or a user's disk, on their way to becoming tallies."""
