"""This module translates the system's commonest reasons, which Python gives in English."""

import errno

from tichu.protocol.text.language import _


def system_words(error: OSError) -> str:
    """Return the reason for the error. A rare one stays as the system words it."""
    reasons = {
        errno.ENOENT: _("No such file or directory"),
        errno.EACCES: _("Permission denied"),
        errno.EPERM: _("Operation not permitted"),
        errno.EEXIST: _("File exists"),
        errno.EISDIR: _("Is a directory"),
        errno.ENOTDIR: _("Not a directory"),
        errno.ENOSPC: _("No space left on device"),
        errno.EROFS: _("Read-only file system"),
        errno.EADDRINUSE: _("Address already in use"),
        errno.EADDRNOTAVAIL: _("Cannot assign requested address"),
    }
    return reasons.get(error.errno or 0) or error.strerror or str(error)
