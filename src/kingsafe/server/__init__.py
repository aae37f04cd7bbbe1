"""GameService over HTTP, in the dialect of Lichess's Board and Bot API. It needs `[server]`."""

from kingsafe.extras import needs_extra

with needs_extra("server"):
    from kingsafe.server.app import add_account, create_app, end_streams_at_shutdown
    from kingsafe.server.limits import Limits

__all__ = ["Limits", "add_account", "create_app", "end_streams_at_shutdown"]
