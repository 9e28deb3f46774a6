"""A server for a room of players, each on a phone of their own."""

from gamekit.host.serving import Host, serve

__all__ = ["Host", "serve"]
