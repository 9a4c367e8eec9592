"""Failures that reach the user as one message, never as a traceback."""


class SmallSampleError(Exception):
    """Something the user can fix. The message names the cause and says what to do."""


class MissingDataError(SmallSampleError):
    """The tallies lack what an analysis needs. A build leaves that post out and says why."""
