"""The HTTP routes, as docs/commands.md lists them."""
