"""Tables whose games have no publisher's id: telling a new version of one from a new table."""
