"""The refusals that are the server's doing, and not the request's."""


class UnavailableError(Exception):
    """The server cannot do this now, but might in a moment."""


class JobLostError(UnavailableError):
    """Unlike a full queue, this may well happen again to the same request."""
