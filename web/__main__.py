"""`python -m web` is the `farklecam` command."""

from web.cli import main

main()
